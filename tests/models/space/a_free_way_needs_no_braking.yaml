# Claims that are granted cost nothing: 30 m take 15, and 2 more for starting and stopping.
# expect times there = 17 within 1e-8
sluice: 1
elements:
  aisles:
    type: network
    nodes: {a: [0, 0], b: {position: [10, 0], capacity: 1}, c: {position: [10.5, 0], capacity: 1}, d: [30, 0]}
    edges: [{path: a -> b -> c -> d, capacity: 1}]
  cart:
    type: mover
    speed: 2
    acceleration: 1
    network: aisles
    on_reset: dispatch(self, travel([30, 0]), call(self))
    on_message: record("there", 1)
