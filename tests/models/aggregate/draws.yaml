# A random start, and a random refill of mean 2 each time that the tank is empty.
# expect start.x.final near 3
# expect tank.emitted near 50 within 1
sluice: 1
run: {until: 100, replications: 100}
elements:
  start: {type: aggregate, state: {x: "uniform(2, 4)"}}
  tank: {type: aggregate, state: {x: 1}, rates: {x: -1}, rules: [{when: x <= 0, emit: "normal(0, 1)", do: x = exponential(2)}]}
