# The way back may not use the one-way diagonal: 5 out, then 4 at the limit of 0.5 and 3.
# expect times there = 5 16
sluice: 1
elements:
  aisles:
    type: network
    nodes: {a: [0, 0], b: [3, 0], c: [3, 4], far: [-9, 9]}
    edges: [a -> c, a <-> b, {path: c -> b, speed: 0.5}, c -> far -> a]
  cart:
    type: mover
    speed: 1
    network: aisles
    on_reset: dispatch(self, travel([3, 4]), call(self), travel([0, 0]), call(self))
    on_message: record("there", 1)
