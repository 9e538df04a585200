# The first has a mover on its way, and stays. The second has none, leaves, and gives its place to the third.
# expect values served = 1 3
# expect times lost = 4
sluice: 1
elements:
  porter: {type: mover, speed: 1, position: [-5, 0]}
  door: {type: source, times: [0, 1, 14]}
  line: {type: queue, patience: 3}
  ward: {type: queue, capacity: 2, position: [10, 0], on_enter: 'record("served", item.id)'}
  lost: {type: sink, on_enter: 'record("lost", 1)'}
connect:
  - door -> line
  - {from: line, to: ward, by: porter}
  - line.timeout -> lost
