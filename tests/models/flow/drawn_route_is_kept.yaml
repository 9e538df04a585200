# An item that drew the closed desk waits for it, so half get through.
# expect open.entered near 200
sluice: 1
run: {replications: 10}
elements:
  door: {type: source, interarrival: 1, limit: 400}
  walk: {type: delay, time: 1, route: random}
  open: {type: sink}
  closed: {type: queue, capacity: 0}
connect:
  - door -> walk -> open
  - walk -> closed
