# The forecaster sums two steps of its reader.
# expect values stock.y = 1 2 4
sluice: 1
run: {until: 4}
elements:
  growth: {type: stepper, step: 1, inputs: [x], outputs: {y: {kind: total}}, on_step: "send(y, x)"}
  stock: {type: stepper, step: 2, timing: forecast, inputs: [x], outputs: {y: {initial: 1}}, on_step: "send(y, x)"}
connect: [stock -> growth -> stock]
watch: [stock.y]
