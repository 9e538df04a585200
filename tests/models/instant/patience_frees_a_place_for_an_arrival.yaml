# expect door.refused = 0
# expect line.reneged = 2
sluice: 1
elements:
  door: {type: source, times: [0, 3], when_blocked: drop}
  line: {type: queue, capacity: 1, patience: 3}
connect:
  - door -> line
