# Each round trip takes 1, so this is M/D/1 at 0.5: a wait of 0.5, and then the trip.
# expect dock.flow_time.mean near 1.5
sluice: 1
run: {until: 3000, replications: 10}
elements:
  cart: {type: mover, speed: 1, load_time: 0.4, unload_time: 0.6}
  door: {type: source, rate: 0.5}
  dock: {type: sink}
connect:
  - {from: door, to: dock, by: cart}
