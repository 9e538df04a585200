# expect error "step: 5, or subreaches: 2" "no division of 'short'"
sluice: 1
time_unit: h
run: {until: 10}
elements:
  spring: {type: stepper, step: 1, outputs: {q: {initial: 50}}}
  long: {type: muskingum, step: 2, k: 5, x: 0.3}
  short: {type: muskingum_cunge, step: 2, length: 1 km, width: 50, slope: 0.001, reference_flow: 100}
connect: [spring -> long -> short]
