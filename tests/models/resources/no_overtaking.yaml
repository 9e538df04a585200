# The job that needs both units holds up a later one that needs one, though one is free.
# expect times big = 5
# expect times small = 0 7
# expect crew.wait.max = 5
sluice: 1
elements:
  crew: {type: resource, capacity: 2}
  a: {type: source, times: [0, 2]}
  b: {type: source, times: [1]}
  light: {type: server, capacity: 2, time: 5, needs: {crew: 1}, on_enter: 'record("small", 1)'}
  heavy: {type: server, time: 2, needs: {crew: 2}, on_enter: 'record("big", 1)'}
  done: {type: sink}
connect: [a -> light -> done, b -> heavy -> done]
