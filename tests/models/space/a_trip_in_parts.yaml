# 4 empty, 1 to the offset, 2 to load, 10 loaded at half speed, 1 to the offset, 2 to unload.
# expect times arrived = 20
# expect cart.distance = 21
# expect cart.activity.travel_empty = 0.1
# expect cart.activity.travel_loaded = 0.25
# expect cart.activity.offset_travel = 0.05
# expect cart.activity.loading = 0.05
# expect cart.activity.unloading = 0.05
# expect cart.state.busy = 0.5
# expect cart.utilization = 0.5
# expect store.stay.mean = 7
sluice: 1
run: {until: 40}
elements:
  cart: {type: mover, speed: 2, loaded_speed: 1, load_time: 2, unload_time: 2}
  store: {type: source, times: [0], position: [8, 0], rotation: 90, pick_offset: [2, 0]}
  dock: {type: sink, position: [8, 12], place_offset: [0, 0, item.id], on_enter: 'record("arrived", 1)'}
connect:
  - {from: store, to: dock, by: cart}
