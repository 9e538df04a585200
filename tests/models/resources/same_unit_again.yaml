# The first patient waits for her doctor, who is busy until 12, while the other doctor sees later patients.
# expect values out = 2 4 1 3
# expect times out = 7 9 13 16
# expect same.min = 1
sluice: 1
elements:
  doctor: {type: resource, capacity: 2}
  door:
    type: source
    arrivals: [{time: 0, work: 2}, {time: 1, work: 2}, {time: 2, work: 10}, {time: 4, work: 1}]
  examine:
    type: server
    capacity: inf
    time: item.work
    needs: {doctor: {same: true}}
    on_exit: item.first = item.doctor
  lab: {type: delay, time: 3}
  review: {type: server, capacity: inf, time: 1, needs: {doctor: {same: true}}}
  done: {type: sink, on_enter: 'record("out", item.id); record("same", item.doctor == item.first)'}
connect: [door -> examine -> lab -> review -> done]
