# Her doctor, the second, has gone home, so the first takes over.
# expect values by = 0 0
sluice: 1
profiles:
  staff: {steps: [[0, 2], [5, 1]]}
elements:
  doctor: {type: resource, capacity: staff}
  door: {type: source, times: [0, 0]}
  examine: {type: server, capacity: 2, time: 2, needs: {doctor: {same: true}}}
  lab: {type: delay, time: 10}
  review: {type: server, capacity: 2, time: 1, needs: {doctor: {same: true}}, on_exit: 'record("by", item.doctor)'}
  done: {type: sink}
connect: [door -> examine -> lab -> review -> done]
