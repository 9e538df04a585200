# expect failure "at time 0" "a.y stamped 0 or earlier" initial
sluice: 1
run: {until: 2}
elements:
  a: {type: stepper, step: 1, timing: forecast, outputs: [y], on_step: "send(y, 1)"}
  b: {type: stepper, step: 1, inputs: [x]}
connect: [a -> b]
