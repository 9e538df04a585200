# The cart sets off with room for one, and takes the second item along once it has room for two. That room is gone
# again before it reaches the item.
# expect done.entered = 2
# expect cart.content.max = 2
sluice: 1
profiles:
  room: {steps: [[0, 1], [1, 2], [12, 1]]}
elements:
  cart: {type: mover, speed: 1, capacity: room}
  door: {type: source, times: [0, 0], position: [5, 0], pick_offset: [0, "5 * item.id"]}
  done: {type: sink}
connect:
  - {from: door, to: done, by: cart}
