# The favoured machine keeps the operator while it has work, though its line is polled last.
# expect times favoured = 0 2 4
# expect times other = 6
sluice: 1
elements:
  crew: {type: resource}
  a: {type: source, times: [0, 0, 0]}
  b: {type: source, times: [1]}
  favoured: {type: server, time: 2, priority: 1, needs: {crew: 1}, on_enter: 'record("favoured", 1)'}
  other: {type: server, time: 2, needs: {crew: 1}, on_enter: 'record("other", 1)'}
  cool: {type: delay, time: 2}
  pack: {type: delay, time: 2}
  done: {type: sink}
connect: [b -> other -> done, a -> favoured -> cool -> pack -> done]
