# `drain` stops at 0. `weir` is fed slower than it drains, so it stays empty and passes on just its feed.
# `valve` decays at a rate capped at 2 until x = 2, at time 4. `heater` holds 20 with no gap between on and off.
# expect drain.level.final = 0 within 0
# expect drain.level.min = 0 within 0
# expect drain.level.mean = 0.4166666667
# expect weir.level.final = 0 within 0
# expect weir.passed.final = 14
# expect valve.x.final = 0.0049575044 within 1e-9
# expect heater.heat.final = 20 within 0
# expect heater.heat.max = 20 within 0
# expect heater.used.final = 28.630462174 within 1e-7
# expect torricelli.h.final = 0 within 1e-9
# expect times half = 2 within 1e-7
sluice: 1
run: {until: 10}
elements:
  drain: {type: aggregate, state: {level: 5}, rates: {level: -3 if level > 0 else 0}}
  weir:
    type: aggregate
    state: {level: 4, passed: 0}
    rates: {level: 1 - (3 if level > 0 else 0), passed: 3 * (level > 0)}
  valve: {type: aggregate, state: {x: 10}, rates: {x: "-min(2, x)"}}
  heater:
    type: aggregate
    state: {heat: 10, used: 0}
    rates: {heat: 5 * (heat < 20) - 0.1 * heat, used: 5 if heat < 20 else 0}
  torricelli:
    type: aggregate
    state: {h: 4}
    rates: {h: -sqrt(h)}
    rules: [{when: h <= 1, edge: true, do: 'record("half", h)'}]
