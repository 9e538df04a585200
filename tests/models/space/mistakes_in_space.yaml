# expect error "two or three finite numbers" "nested in itself" "did you mean 'gate'" "'speed' cannot be 0"
# expect error "carries nothing" "does not fit" "is a task" "cannot load from the sink" "nothing to collide by"
sluice: 1
elements:
  a: {type: queue, position: [1], parent: b, on_collision: 'record("hit", 1)'}
  b: {type: queue, parent: a, on_reset: travel(a)}
  lanes: {type: network, nodes: {gate: [0, 0]}, edges: [gate -> gat]}
  cart: {type: mover, speed: 0, on_reset: 'dispatch(self, load(done))'}
  belt: {type: conveyor, length: 1, item_length: 2, speed: 1}
  done: {type: sink}
connect:
  - {from: a, to: belt, by: b}
  - belt -> done
