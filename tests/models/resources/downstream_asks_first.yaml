# One operator on two machines in a row sees each item through.
# expect times out = 3 6 9
sluice: 1
elements:
  crew: {type: resource}
  door: {type: source, times: [0, 0, 0]}
  cut: {type: server, time: 1, needs: {crew: 1}}
  bin: {type: queue}
  sew: {type: server, time: 2, needs: {crew: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> cut -> bin -> sew -> done]
