# expect error "a -> b -> a" forecast
sluice: 1
run: {until: 2}
elements:
  a: {type: stepper, step: 1, inputs: [x], outputs: [y], on_step: "send(y, x)"}
  b: {type: stepper, step: 1, inputs: [x], outputs: [y], on_step: "send(y, x)"}
connect: [a -> b -> a]
