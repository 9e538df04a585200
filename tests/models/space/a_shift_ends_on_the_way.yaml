# The machine is off from 10, just as the item gets there. The cart ends its trip, but starts no other until 50.
# expect times started = 25 70
# expect cart.state.off_shift = 0.25
sluice: 1
run: {until: 100}
profiles:
  staffed: {steps: [[0, 2], [10, 0], [25, 2]]}
  driven: {steps: [[0, 1], [5, 0], [50, 1]]}
elements:
  cart: {type: mover, speed: 1, capacity: driven}
  door: {type: source, times: [0, 1]}
  mill: {type: server, time: 1, capacity: staffed, position: [10, 0], on_enter: 'record("started", 1)'}
  done: {type: sink}
connect:
  - {from: door, to: mill, by: cart}
  - mill -> done
