# expect times made = 2 4 9 14
sluice: 1
elements:
  door: {type: source, interarrival: 2, limit: 4, when_blocked: pause, on_create: 'record("made", 1)'}
  desk: {type: server, time: 5}
  done: {type: sink}
connect:
  - door -> desk -> done
