# Items that wait for the mover still leave by the queue's priority, and latest first within one.
# expect values served = 1 5 3 4 2
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 1, 2, 3, 4]}
  line: {type: queue, order: lifo, priority: item.id % 2}
  dock: {type: sink, position: [10, 0], on_enter: 'record("served", item.id)'}
connect:
  - door -> line
  - {from: line, to: dock, by: cart}
