# A seventh is no whole number of ticks, yet firing 7,000 comes at exactly 1,000, and the level never overshoots.
# expect saw.emitted = 7000
# expect saw.x.max = 1 within 0
# expect saw.x.mean = 0.5
# expect saw.x.final = 0 within 1e-9
sluice: 1
run: {until: 1000}
elements:
  saw: {type: aggregate, state: {x: 0}, rates: {x: 7}, rules: [{when: x >= 1, emit: 1, do: x = 0}]}
