# expect failure "at time 1" dam "leaves the curve"
sluice: 1
time_unit: h
run: {until: 10}
elements:
  spring: {type: stepper, step: 1, outputs: {q: {initial: 50}}}
  dam:
    type: reservoir
    step: 1
    initial_level: 8
    curve: {file: curve.csv, level: {unit: m}, storage: {unit: m3}, outflow: {unit: m3/s}}
connect: [spring -> dam]
