# expect values served = 1 5 3 4 2
sluice: 1
elements:
  door:
    type: source
    arrivals: [{time: 0, rank: 0}, {time: 1, rank: 0}, {time: 2, rank: 1}, {time: 3, rank: 0}, {time: 4, rank: 1}]
  line: {type: queue, order: lifo, priority: item.rank}
  desk: {type: server, time: 10, on_enter: 'record("served", item.id)'}
  done: {type: sink}
connect:
  - door -> line -> desk -> done
