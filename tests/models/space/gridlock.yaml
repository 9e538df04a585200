# expect failure "at time 1" deadlock gridlock "west waits for node a, held by east"
sluice: 1
elements:
  lane:
    type: network
    nodes: {a: {position: [0, 0], capacity: 1}, b: {position: [10, 0], capacity: 1}}
    edges: [a <-> b]
  east: {type: mover, speed: 1, network: lane, position: [-1, 0], on_reset: 'dispatch(self, travel([0, 0]), travel([10, 0]))'}
  west: {type: mover, speed: 1, network: lane, position: [11, 0], on_reset: 'dispatch(self, travel([10, 0]), travel([0, 0]))'}
