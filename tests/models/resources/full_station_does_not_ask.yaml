# The second item of `a` asks only once its station has room, so after the item of `b`.
# expect times one = 0 8
# expect times two = 4
sluice: 1
elements:
  crew: {type: resource}
  a: {type: source, times: [0, 0]}
  b: {type: source, times: [1]}
  one: {type: server, time: 4, needs: {crew: 1}, on_enter: 'record("one", 1)'}
  two: {type: server, time: 4, needs: {crew: 1}, on_enter: 'record("two", 1)'}
  done: {type: sink}
connect: [a -> one -> done, b -> two -> done]
