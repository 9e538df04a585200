# expect failure "at time 0" "does not settle" relax
sluice: 1
run: {until: 2}
elements:
  a: {type: stepper, step: 1, inputs: [x], outputs: [y], on_step: "send(y, 1 - x)"}
connect:
  - {from: a, to: a, iterate: 1e-6}
