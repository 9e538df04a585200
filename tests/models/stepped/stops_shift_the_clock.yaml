# expect times pump.y = 0 1 4.5 5.5
# expect values seen = 0 1 1 1 1 4.5 5.5
# expect values volume = 1 1 0 0 0.5 1
sluice: 1
run: {until: 6}
elements:
  pump: {type: stepper, step: 1, outputs: [y], on_step: "send(y, now)"}
  tap: {type: stepper, step: 1, outputs: {y: {kind: total}}, on_step: "send(y, 1)"}
  reader: {type: stepper, step: 1, inputs: [x], on_step: 'record("seen", x)'}
  tank: {type: stepper, step: 1, inputs: [x], on_step: 'record("volume", x)'}
connect: [pump -> reader, tap -> tank]
actions:
  - {at: 1.5, do: stop(pump); stop(tap)}
  - {at: 4, do: resume(pump); resume(tap)}
watch: [pump.y]
