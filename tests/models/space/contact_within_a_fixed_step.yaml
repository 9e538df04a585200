# They touch from 4.5 to 5.5, and the hook waits for the next step.
# expect times hit = 6
sluice: 1
run: {dt: 2}
elements:
  red:
    type: mover
    speed: 2
    spheres: [{radius: 1}]
    on_reset: dispatch(self, travel([20, 0]))
    on_collision: record("hit", 1)
  blue: {type: mover, speed: 2, position: [20, 0], spheres: [{radius: 1}], on_reset: 'dispatch(self, travel([0, 0]))'}
