# expect times on = 0 4 8
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 0, 0]}
  belt: {type: conveyor, length: 10, speed: 0.5, item_length: 2, on_enter: 'record("on", 1)'}
  done: {type: sink}
connect:
  - {from: door, to: belt, by: cart}
  - belt -> done
