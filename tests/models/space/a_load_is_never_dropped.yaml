# expect times arrived = 18
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0], on_create: 'dispatch(cart, load(self), travel(dock), unload(dock), resume = false)'}
  dock: {type: sink, position: [10, 0], on_enter: 'record("arrived", 1)'}
actions:
  - {at: 4, do: 'dispatch(cart, travel([0, 0]), priority = 1, preempt = true)'}
