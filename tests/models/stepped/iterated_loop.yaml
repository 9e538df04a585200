# Backward Euler for x' = -3x. Plain repetition would swing ever wider.
# expect values stock.x = 16 4 1 within 1e-8
# expect tries.count = 3
sluice: 1
run: {until: 2}
elements:
  stock:
    type: stepper
    step: 1
    inputs: [loss]
    outputs: [x]
    state: {held: 64}
    on_step: held -= loss; send(x, held); record("tries", 1)
  leak: {type: stepper, step: 1, inputs: [x], outputs: [loss], on_step: "send(loss, 3 * x)"}
connect:
  - stock -> leak
  - {from: leak, to: stock, iterate: 1e-10, relax: 0.3}
watch: [stock.x]
