# expect door.refused = 1
# expect dock.entered = 2
sluice: 1
elements:
  cart: {type: mover, speed: 1, position: [-5, 0]}
  door: {type: source, times: [0, 1, 2], when_blocked: drop}
  dock: {type: queue, capacity: 2, position: [10, 0]}
connect:
  - {from: door, to: dock, by: cart}
