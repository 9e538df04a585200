# The bumper rides 2 m ahead, heeds only people, and stops its cart. Its two spheres make one contact.
# expect times hit = 16
# expect values x = 16 18
sluice: 1
elements:
  cart: {type: mover, speed: 1, spheres: [{radius: 2}], on_reset: 'dispatch(self, travel([0, 30]))'}
  bumper:
    type: queue
    parent: cart
    position: [2, 0]
    spheres: [{radius: 1}, {radius: 0.9}]
    collides_with: people
    on_collision: record("hit", 1); stop(cart)
  post: {type: queue, position: [0, 10], spheres: [{radius: 1}]}
  joe: {type: mover, speed: 1, position: [0, 20], spheres: [{radius: 1}], collision_group: people}
actions:
  - {at: 20, do: 'record("x", cart.location.y); record("x", bumper.location.y); resume(cart)'}
