# Each settles where its outflow equals the inflow of 12. A rule may read the level of the dam that it works.
# expect asked = 12.5 within 1e-6
# expect bounded = 10.4 within 1e-6
# expect gated = 11.5555556 within 1e-6
# expect ruled = 12 within 1e-6
sluice: 1
time_unit: h
run: {until: 60}
elements:
  spring: {type: stepper, step: 1, outputs: {q: {initial: 12}, low: {initial: 2}, high: {initial: 99}, half: {initial: 0.5}}}
  rule: {type: stepper, step: 0.1, outputs: {q: {initial: 0}}, on_step: "send(q, dam[3].level / 3)"}
  dam:
    type: reservoir
    count: 4
    step: 0.1
    initial_level: 8
    curve: {file: curve.csv, level: {unit: m}, storage: {unit: m3}, outflow: {unit: m3/s}, spill: {column: spill}}
connect:
  - spring.q -> dam[*]
  - spring.low -> dam[0].release
  - spring.high -> dam[1].release
  - spring.half -> dam[2].gate
  - rule -> dam[3].release
outputs:
  asked: dam[0].level
  bounded: dam[1].level
  gated: dam[2].level
  ruled: dam[3].level
