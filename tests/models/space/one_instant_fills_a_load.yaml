# expect times arrived = 10 10 10
sluice: 1
elements:
  cart: {type: mover, speed: 1, capacity: 5}
  door: {type: source, times: [0, 0, 0]}
  dock: {type: sink, position: [10, 0], on_enter: 'record("arrived", 1)'}
connect:
  - {from: door, to: dock, by: cart}
