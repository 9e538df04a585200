# The large claim holds up the small one only until its server is stopped, and asks afresh after the resume.
# expect times small = 0 3
# expect times big = 10
sluice: 1
elements:
  crew: {type: resource, capacity: 2}
  a: {type: source, arrivals: [{time: 0, work: 10}, {time: 2, work: 1}]}
  b: {type: source, times: [1]}
  light: {type: server, capacity: 2, time: item.work, needs: {crew: 1}, on_enter: 'record("small", 1)'}
  heavy: {type: server, time: 2, needs: {crew: 2}, on_enter: 'record("big", 1)'}
  done: {type: sink}
connect: [a -> light -> done, b -> heavy -> done]
actions: [{at: 3, do: stop(heavy)}, {at: 5, do: resume(heavy)}]
