# At 2 the operator comes free, and the item in the bin leaves it before the next one comes in.
# expect bin.content.max = 1
# expect times sewn = 2 5
sluice: 1
elements:
  crew: {type: resource}
  door: {type: source, times: [0]}
  cut: {type: server, time: 2, needs: {crew: 1}}
  side: {type: source, times: [1]}
  bin: {type: queue}
  sew: {type: server, time: 3, needs: {crew: 1}, on_enter: 'record("sewn", 1)'}
  done: {type: sink}
connect: [door -> cut -> bin -> sew -> done, side -> bin]
