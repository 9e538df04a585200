# In this channel 100 m3/s flows 1.93318 m deep, so waves travel at c = 1.72427 m/s and diffuse with D = 1000 m2/s.
# The diffusion wave delays a pulse by L / c = 8.05493 h, and adds 2 D L / c^3 = 1.50514 h2 to its variance.
# expect delay = 8.05493 within 1e-3
# expect spread = 1.50514 within 1e-3
sluice: 1
time_unit: h
run: {until: 60}
elements:
  spring: {type: stepper, step: 0.5, outputs: [q], on_step: "send(q, 101 if now == 1 else 100)"}
  reach: {type: muskingum_cunge, step: 0.5, length: 50 km, width: 50, slope: 0.001, manning: 0.0474342, reference_flow: 100}
  gauge:
    type: stepper
    step: 0.5
    inputs: [q]
    state: {first: 0, second: 0}
    on_step: first += (q - 100) * (now - 1); second += (q - 100) * (now - 1)^2
connect: [spring -> reach -> gauge]
outputs: {delay: gauge.first, spread: gauge.second - gauge.first^2}
