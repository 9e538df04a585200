# From time 1 on, the observed are 3 5 7 5 and the simulated twice that, so only r is perfect.
# expect fit.pairs = 4
# expect fit.nse = -12.5
# expect fit.kge = -0.41421356237
# expect fit.rmse = 5.19615242271
# expect fit.bias = 1
# expect fit.peak_error = 1
# expect fit.peak_delay = 0
sluice: 1
run: {until: 4, warmup: 1}
elements:
  table: {type: series, file: gauge.csv, columns: {level: {unit: m}}}
  twice: {type: stepper, step: 1, inputs: [x], outputs: {y: {unit: cm}}, on_step: "send(y, 200 * x)"}
  fit: {type: score}
connect: [table -> twice -> fit.simulated, table -> fit.observed]
