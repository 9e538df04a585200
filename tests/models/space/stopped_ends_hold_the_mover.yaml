# It waits at the sender from 2 to 6, and at the receiver from 16 to 20, when an action comes just before the move.
# expect times arrived = 20
# expect cart.state.blocked = 0.4
sluice: 1
elements:
  cart: {type: mover, speed: 1, position: [-2, 0]}
  door: {type: source, times: [0]}
  dock: {type: sink, position: [10, 0], on_enter: 'record("arrived", 1)'}
connect:
  - {from: door, to: dock, by: cart}
actions:
  - {at: 1, do: stop(door)}
  - {at: 6, do: resume(door)}
  - {at: 16, do: stop(dock)}
  - {at: 20, do: resume(dock)}
