# expect error "b.x already has a link" "nothing feeds the input 'y'"
sluice: 1
run: {until: 2}
elements:
  a: {type: stepper, step: 1, outputs: [p, q]}
  b: {type: stepper, step: 1, inputs: [x, y]}
connect: [a.p -> b.x, a.q -> b.x]
