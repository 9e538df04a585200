# A total lasts until the next stamp, even if its sender skips steps.
# expect values seen = 2 2 2 3 3 3
sluice: 1
run: {until: 6}
elements:
  gauge: {type: stepper, step: 1, outputs: {y: {kind: total}}, on_step: "if now % 3 == 0 { send(y, 6 + now) }"}
  reader: {type: stepper, step: 1, inputs: [x], on_step: 'record("seen", x)'}
connect: [gauge -> reader]
