# expect values served = 1 3 2
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  plain: {type: source, times: [0, 1]}
  urgent: {type: source, times: [2]}
  dock: {type: sink, position: [10, 0], on_enter: 'record("served", item.id)'}
connect:
  - {from: plain, to: dock, by: cart}
  - {from: urgent, to: dock, by: cart, priority: 1}
