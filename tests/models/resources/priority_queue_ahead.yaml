# The urgent item overtakes in its queue and then outranks the other line. The item that it displaced keeps its turn.
# expect values start = 1 4 2 3
sluice: 1
elements:
  crew: {type: resource}
  a: {type: source, arrivals: [{time: 0, rank: 0}, {time: 1, rank: 0}, {time: 3, rank: 5}]}
  b: {type: source, times: [2]}
  line: {type: queue, priority: item.rank}
  one:
    type: server
    capacity: inf
    time: 10
    priority: item.rank
    needs: {crew: 1}
    on_enter: record("start", item.id)
  two: {type: server, time: 10, needs: {crew: 1}, on_enter: 'record("start", item.id)'}
  done: {type: sink}
connect: [b -> two -> done, a -> line -> one -> done]
