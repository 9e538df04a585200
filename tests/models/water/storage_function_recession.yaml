# With p = 1/2 and no rain, S(t) = 1 / (1 / S0 + t / k^2): from 20 mm to 10 mm in 5 hours.
# With p = 1 and steady rain, S(t) = k r (1 - exp(-t / k)), here starting 2 hours late.
# expect square.balance.outflow = 10 within 1e-6
# expect linear.balance.outflow = 2.2072766 within 1e-6
# expect linear.balance.loss = 10
sluice: 1
time_unit: h
run: {until: 5}
elements:
  sky: {type: stepper, step: 1, outputs: {dry: {kind: total}, wet: {kind: total}}, on_step: "send(dry, 0); send(wet, 4)"}
  square: {type: storage_function, step: 1, k: 10, p: 0.5, initial_flow: 4}
  linear: {type: storage_function, step: 30 min, k: 3, p: 1, lag: 2, first_ratio: 0.5}
connect: [sky.dry -> square, sky.wet -> linear]
