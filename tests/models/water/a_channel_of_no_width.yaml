# expect error "no speed" width
sluice: 1
time_unit: h
run: {until: 10}
elements:
  spring: {type: stepper, step: 1, outputs: {q: {initial: 50}}}
  river: {type: muskingum_cunge, step: 1, length: 30000, width: 1e-300, slope: 0.0008, reference_flow: 120}
connect: [spring -> river]
