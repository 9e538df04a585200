# At 4 it is 6 m along at full speed, and halts 2 m and 2 later. The 8 m back take 6.
# expect times finished = 12
# expect cart.distance = 16
sluice: 1
elements:
  cart:
    type: mover
    speed: 2
    acceleration: 1
    on_reset: dispatch(self, travel([100, 0]), call(self), resume = false)
    on_message: record("finished", 1)
actions:
  - {at: 4, do: 'dispatch(cart, travel([0, 0]), call(cart), priority = 1, preempt = true)'}
