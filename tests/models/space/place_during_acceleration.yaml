# Two to speed up over 2 m, three to cruise, two to brake; the stop shifts all that follows by 10.
# expect values x = 0.5 4 4 9.5 10
# expect times past_half = 13.5
# expect cart.state.stopped = 0.5
sluice: 1
run: {until: 20}
elements:
  cart: {type: mover, speed: 2, acceleration: 1, on_reset: 'dispatch(self, travel([10, 0]))'}
  door: {type: source, times: [0]}
  gate: {type: sink, accept: cart.location.x >= 5, on_enter: 'record("past_half", 1)'}
connect:
  - door -> gate
actions:
  - {at: 3, do: stop(cart)}
  - {at: 13, do: resume(cart)}
  - {at: [1, 3, 8, 16, 18], do: 'record("x", cart.location.x)'}
