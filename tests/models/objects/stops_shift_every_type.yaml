# Each is stopped for 5. The source's next arrival, the delay's item and the patience all come 5 later.
# expect times made = 2 9
# expect times cured = 15 17
# expect times gave_up = 23 25
sluice: 1
elements:
  door: {type: source, interarrival: 2, limit: 2, on_create: 'record("made", 1)'}
  cure: {type: delay, time: 8, on_exit: 'record("cured", 1)'}
  wait: {type: queue, patience: 3, on_exit: 'record("gave_up", 1)'}
connect: [door -> cure -> wait]
actions:
  - {at: 3, do: stop(door); stop(cure)}
  - {at: 8, do: resume(door); resume(cure)}
  - {at: 17.5, do: stop(wait)}
  - {at: 22.5, do: resume(wait)}
