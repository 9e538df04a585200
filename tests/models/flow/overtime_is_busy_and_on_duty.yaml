# On duty over [0, 10), at work over [8, 14).
# expect desk.utilization = 0.4285714286
# expect desk.state.off_shift = 0.3
sluice: 1
profiles:
  staff: {steps: [[0, 1], [10, 0]]}
run: {until: 20}
elements:
  door: {type: source, times: [8]}
  desk: {type: server, capacity: staff, time: 6}
  done: {type: sink}
connect:
  - door -> desk -> done
