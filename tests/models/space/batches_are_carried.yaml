# A batch's `size` is its own property, and it still has a place.
# expect done.entered = 2
# expect pack.entered = 7
sluice: 1
elements:
  cart: {type: mover, speed: 1, count: 2}
  door: {type: source, times: [0, 0, 0, 0, 0, 0, 0], when_blocked: backlog}
  pack: {type: batch, size: 3, position: [5, 0]}
  done: {type: sink, position: [10, 0]}
connect:
  - {from: door, to: pack, by: cart}
  - {from: pack, to: done, by: cart}
