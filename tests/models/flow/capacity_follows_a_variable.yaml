# expect times started = 0 3 3
sluice: 1
variables: {open: 1}
elements:
  door: {type: source, times: [0, 0, 0]}
  desk: {type: server, capacity: open, time: 10, on_enter: 'record("started", 1)'}
  done: {type: sink}
connect:
  - door -> desk -> done
actions:
  - {at: 3, do: open = 3}
