# Off duty over [10, 20), with work of 5 from 7 on. Overtime is both busy and on duty.
# expect times out = 12 22 25
# expect finishing.utilization = 0.25
sluice: 1
profiles:
  staff: {steps: [[0, 1], [10, 0], [20, 1]]}
run: {until: 28}
elements:
  finishing: {type: resource, capacity: staff}
  resuming: {type: resource, capacity: staff, at_shift_end: resume}
  restarting: {type: resource, capacity: staff, at_shift_end: restart}
  door: {type: source, times: [7, 7, 7]}
  a: {type: server, time: 5, needs: {finishing: 1}}
  b: {type: server, time: 5, needs: {resuming: 1}}
  c: {type: server, time: 5, needs: {restarting: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> a -> done, door -> b -> done, door -> c -> done]
