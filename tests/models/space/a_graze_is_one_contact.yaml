# expect times hit = 5 within 1e-7
sluice: 1
elements:
  cart: {type: mover, speed: 1, spheres: [{radius: 1}], on_reset: 'dispatch(self, travel([10, 0]))'}
  post: {type: queue, position: [5, 2], spheres: [{radius: 1}], on_collision: 'record("hit", 1)'}
