# expect failure deadlock "at time 4" press buffer
sluice: 1
run: {until: 1000}
elements:
  door: {type: source, interarrival: 1}
  press: {type: server, time: 1}
  buffer: {type: queue, capacity: 1}
  other: {type: source, interarrival: 1}
  done: {type: sink}
connect:
  - door -> press -> buffer -> press
  - other -> done
