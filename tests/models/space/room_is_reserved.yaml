# The second item is not fetched until the first has left the machine, at 15.
# expect times entered = 5 25
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 0]}
  mill: {type: server, time: 10, position: [5, 0], on_enter: 'record("entered", 1)'}
  done: {type: sink}
connect:
  - {from: door, to: mill, by: cart}
  - mill -> done
