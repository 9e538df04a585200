# `release` and `accept` shut while it is on its way. Its own place does not make the receiver full.
# expect times loaded = 7
# expect times arrived = 30
sluice: 1
variables: {open: 1}
elements:
  cart: {type: mover, speed: 1, position: [-2, 0], on_enter: 'record("loaded", 1)'}
  door: {type: source, times: [0], when_blocked: backlog, release: open and not dock.full}
  dock: {type: queue, capacity: 1, position: [10, 0], accept: now < 1 or now >= 30, on_enter: 'record("arrived", 1)'}
connect:
  - {from: door, to: dock, by: cart}
actions:
  - {at: 1, do: open = 0}
  - {at: 7, do: open = 1}
