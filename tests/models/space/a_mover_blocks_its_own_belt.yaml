# The belt stands with the second item at its entry, until the cart that holds the third takes the first away.
# expect failure deadlock "cart waits to unload at belt"
sluice: 1
elements:
  cart: {type: mover, speed: 1, load_time: 9.5}
  door: {type: source, times: [0, 0, 0]}
  belt: {type: conveyor, length: 10, speed: 1, accumulating: false}
  done: {type: sink}
connect:
  - {from: door, to: belt, by: cart}
  - {from: belt, to: done, by: cart}
