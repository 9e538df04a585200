# Here Q = A^(5/3). A rise from 1 to 32 m3/s travels as a shock at (32 - 1) / (8 - 1) m/s, and takes 700 s.
# expect front.max = 700 within 10
# expect reach.peak = 32 within 1e-6
# expect reach.balance.storage_change = 21700 within 0.01
sluice: 1
run: {until: 1500}
elements:
  spring: {type: stepper, step: 10, outputs: [q], on_step: "send(q, 32)"}
  reach: {type: kinematic_wave, step: 10, length: 3100, width: 1, slope: 0.01, manning: 0.1, initial_outflow: 1}
  gauge: {type: stepper, step: 10, inputs: [q], on_step: 'if q < 16.5 { record("front", now + 5) }'}
connect: [spring -> reach -> gauge]
