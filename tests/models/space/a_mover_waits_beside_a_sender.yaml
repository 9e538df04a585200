# The store is stopped. The walk waits for it from 7, the cart from 10, and the walk again at 13. All go on at 20.
# expect times out = 30 50 70
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 6, 12]}
  walk: {type: delay, time: 1}
  store: {type: queue, position: [9, 0]}
  done: {type: sink, position: [-1, 0], on_enter: 'record("out", 1)'}
connect:
  - door -> walk -> store
  - {from: store, to: done, by: cart}
actions:
  - {at: 5, do: stop(store)}
  - {at: 20, do: resume(store)}
