# With places for all, the order of arrival holds across the two lines.
# expect values start = 1 2 3 4 5
sluice: 1
elements:
  crew: {type: resource}
  a: {type: source, times: [0, 1, 2, 4]}
  b: {type: source, times: [3]}
  one: {type: server, capacity: inf, time: 10, needs: {crew: 1}, on_enter: 'record("start", item.id)'}
  two: {type: server, capacity: inf, time: 10, needs: {crew: 1}, on_enter: 'record("start", item.id)'}
  done: {type: sink}
connect: [b -> two -> done, a -> one -> done]
