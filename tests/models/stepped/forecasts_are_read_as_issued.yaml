# One reader makes the forecaster run far ahead. The other still sees each forecast as it stood at its own time.
# expect values seen = 1 11 21 31
# expect values far = 52 62 72 82
# expect values oracle.y = 0 10 20 30
sluice: 1
run: {until: 3}
elements:
  oracle:
    type: stepper
    step: 1
    outputs: [y]
    on_step: for lead in range(3) { send(y, 10 * now + lead, at = now + lead) }
  eager: {type: stepper, step: 1, inputs: {x: {ahead: 7}}, on_step: 'record("far", x)'}
  reader: {type: stepper, step: 1, inputs: {x: {ahead: 1}}, on_step: 'record("seen", x)'}
connect:
  - oracle -> eager
  - oracle -> reader
watch: [oracle.y]
