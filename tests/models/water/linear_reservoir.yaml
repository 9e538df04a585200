# Storage is one hour of outflow, so the level falls as exp(-t).
# expect level = 2.943036 within 1e-4
# expect dam.level.min = 2.943036 within 1e-4
# expect highest = 8
sluice: 1
time_unit: h
run: {until: 1}
elements:
  spring: {type: stepper, step: 1, outputs: [q], on_step: "send(q, 0)"}
  dam:
    type: reservoir
    step: 30 s
    initial_level: 8
    curve: {file: curve.csv, level: {unit: m}, storage: {unit: m3}, outflow: {unit: m3/s}}
connect: [spring -> dam]
outputs: {level: dam.level, highest: dam.level.max}
