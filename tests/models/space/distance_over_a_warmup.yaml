# expect cart.distance = 12
# expect cart.activity.offset_travel = 0.6
sluice: 1
run: {until: 14, warmup: 4}
elements:
  cart: {type: mover, speed: 2, on_reset: 'dispatch(self, travel_by([0, 20]))'}
