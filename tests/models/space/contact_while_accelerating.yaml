# The gap of 8 m closes at t * t / 2 = 8. Coming back, it starts from 20 at 12 and has 8 m to go again.
# expect times hit = 4 16 within 1e-8
sluice: 1
elements:
  cart:
    type: mover
    speed: 100
    acceleration: 1
    spheres: [{radius: 1}]
    on_reset: dispatch(self, travel([20, 0]), delay(12 - 2 * sqrt(20)), travel([0, 0]))
  post: {type: queue, position: [10, 0], spheres: [{radius: 1}], on_collision: 'if other == cart { record("hit", 1) }'}
