# Events wait for the next whole minute, and arrivals do not drift.
# expect times in = 1 2 3 3 4
# expect times out = 3 4 5 5 6
sluice: 1
run: {dt: 1}
elements:
  door: {type: source, interarrival: 0.7, limit: 5, on_create: 'record("in", 1)'}
  walk: {type: delay, time: 1.2}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - door -> walk -> done
