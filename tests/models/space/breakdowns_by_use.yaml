# Both fail after 4 and 8 of their 10, for 3 each time.
# expect times driven = 16
# expect times rolled = 16
# expect cart.state.breakdown = 0.375
# expect belt.state.breakdown = 0.375
sluice: 1
elements:
  cart: {type: mover, speed: 1, breakdowns: [{uptime: 4, repair: 3, basis: busy}]}
  belt: {type: conveyor, length: 10, speed: 1, breakdowns: [{uptime: 4, repair: 3, basis: busy}]}
  door: {type: source, count: 2, times: [0]}
  dock: {type: sink, count: 2, position: [10, 0], on_enter: 'record(["driven", "rolled"][i], 1)'}
connect:
  - {from: "door[0]", to: "dock[0]", by: cart}
  - door[1] -> belt -> dock[1]
