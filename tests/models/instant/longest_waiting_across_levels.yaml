# `far` has another branch, so it is polled later than `near`, but its item has waited longer.
# expect values served = 1 2 3
sluice: 1
elements:
  a: {type: source, times: [0], on_create: item.n = 1}
  b: {type: source, times: [1], on_create: item.n = 2}
  c: {type: source, times: [2], on_create: item.n = 3}
  far: {type: queue}
  near: {type: queue}
  desk: {type: server, time: 5, on_enter: 'record("served", item.n)'}
  x: {type: delay, time: 1}
  y: {type: delay, time: 1}
  z: {type: delay, time: 1}
  done: {type: sink}
connect:
  - c -> near -> desk -> done
  - a -> near
  - b -> far -> desk
  - {from: far, to: x, when: item.n == 9}
  - x -> y -> z -> done
