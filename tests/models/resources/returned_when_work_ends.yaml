# A blocked item keeps its place and not its operator.
# expect times start = 2
sluice: 1
elements:
  crew: {type: resource}
  a: {type: source, times: [0]}
  b: {type: source, times: [1]}
  one: {type: server, time: 2, needs: {crew: 1}, release: now >= 9}
  two: {type: server, time: 2, needs: {crew: 1}, on_enter: 'record("start", 1)'}
  done: {type: sink}
connect: [a -> one -> done, b -> two -> done]
