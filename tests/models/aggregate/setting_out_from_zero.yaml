# Each state is at first smaller than the rounding in its own law.
# expect late.x.final = 50 within 1e-6
# expect versine.x.final = 1.13673722 within 1e-8
# expect waits.x.final = 0.9999546001 within 1e-9
sluice: 1
run: {until: 100010}
elements:
  late: {type: aggregate, state: {x: 0}, rates: {x: "max(0, now - 100000)"}}
  versine: {type: aggregate, state: {x: 0}, closed_form: {x: "1 - cos(min(elapsed, 1.70796327))"}}
  waits: {type: aggregate, state: {x: 0}, closed_form: {x: "1 - exp(-max(0, elapsed - 100000))"}}
