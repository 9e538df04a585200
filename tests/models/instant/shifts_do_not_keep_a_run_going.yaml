# expect ended = 23
sluice: 1
profiles:
  staff: {steps: [[0, 1], [10, 0]], repeat: 20}
elements:
  door: {type: source, times: [12]}
  desk: {type: server, capacity: staff, time: 3}
  done: {type: sink}
connect:
  - door -> desk -> done
outputs:
  ended: now
