# The second waits at its end until the first is through.
# expect times there = 10 20
# expect west.state.blocked = 0.5
sluice: 1
elements:
  bridge: {type: network, nodes: {a: [0, 0], b: [10, 0]}, edges: [{path: a <-> b, capacity: 1}]}
  east: {type: mover, speed: 1, network: bridge, on_message: 'record("there", 1)'}
  west: {type: mover, speed: 1, network: bridge, position: [10, 0], on_message: 'record("there", 1)'}
actions:
  - {at: 0, do: 'dispatch(east, travel([10, 0]), call(east))'}
  - {at: 0, do: 'dispatch(west, travel([0, 0]), call(west))'}
