# expect failure deadlock
sluice: 1
elements:
  door: {type: source, interarrival: 1, limit: 10}
  belt: {type: conveyor, count: 2, length: 3, speed: 1}
connect:
  - door -> belt[0] -> belt[1] -> belt[0]
