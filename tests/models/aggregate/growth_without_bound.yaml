# x = 1 / (1 - t)
# expect failure "at time 1" rocket "'x'" finite
sluice: 1
run: {until: 2}
elements:
  rocket: {type: aggregate, state: {x: 1}, rates: {x: x^2}}
