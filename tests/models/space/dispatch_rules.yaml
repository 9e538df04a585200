# expect values nearest = 2
# expect values first = 0
# expect values cheapest = 1
sluice: 1
elements:
  cart:
    type: mover
    count: 3
    speed: 1
    position: [10 * i, 0]
    on_enter: 'record(["nearest", "first", "cheapest"][item.id - 1], i)'
    on_exit: 'dispatch(self, travel([10 * i, 0]))'
  in_turn: {type: dispatcher, movers: cart, rule: first_free}
  by_cost: {type: dispatcher, movers: cart, cost: 'inf if mover == cart[2] else distance'}
  door: {type: source, times: [0, 100, 200], position: [19, 0]}
  dock: {type: sink, position: [19, 5]}
connect:
  - {from: door, to: dock, by: cart, when: item.id == 1}
  - {from: door, to: dock, by: in_turn, when: item.id == 2}
  - {from: door, to: dock, by: by_cost}
