# expect failure "no way from node b to node a" cart
sluice: 1
elements:
  lane: {type: network, nodes: {a: [0, 0], b: [10, 0]}, edges: [a -> b]}
  cart: {type: mover, speed: 1, network: lane, position: [10, 0], on_reset: 'dispatch(self, travel([0, 0]))'}
