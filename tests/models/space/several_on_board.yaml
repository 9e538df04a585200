# Three are loaded, those for one place are unloaded together, and the fourth waits for another trip.
# expect times near = 14 15
# expect times far = 26 68
# expect cart.content.max = 3
sluice: 1
elements:
  cart: {type: mover, speed: 1, capacity: 3, load_time: 1, unload_time: 1}
  door: {type: source, times: [0, 0, 0, 0]}
  near: {type: sink, position: [10, 0], on_enter: 'record("near", 1)'}
  far: {type: sink, position: [20, 0], on_enter: 'record("far", 1)'}
connect:
  - {from: door, to: near, by: cart, when: item.id % 2 == 1}
  - {from: door, to: far, by: cart}
