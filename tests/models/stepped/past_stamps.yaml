# A correction changes the records as they finally stand, but nothing is computed again.
# expect values seen = 0 1 2 -1 4
# expect times gauge.y = 0 0.5 4
sluice: 1
run: {until: 4}
elements:
  gauge:
    type: stepper
    step: 1
    outputs: [y]
    on_step: if now == 3 { send(y, -1, at = 0.5) } else { send(y, now) }
  reader: {type: stepper, step: 1, inputs: [x], on_step: 'record("seen", x)'}
connect: [gauge -> reader]
watch: [gauge.y]
