# The slow element steps at 4 for its reader's sake. Only its record shows.
# expect values seen = 1 1.25 1.5
# expect steps.final = 1
# expect slow.own.final = 1
# expect made.count = 1
# expect door.state.idle = 1
# expect told.final = 1
sluice: 1
variables: {steps: 0, told: 0}
run: {until: 2}
elements:
  slow:
    type: stepper
    step: 4
    outputs: [y]
    state: {own: 0}
    on_step: steps += 1; own += 1; record("made", 1); message(door); send(y, steps)
  fast: {type: stepper, step: 1, inputs: [x], on_step: 'record("seen", x)'}
  gate: {type: source, times: []}
  door: {type: server, time: 1, on_message: told += 1}
  out: {type: sink}
connect:
  - {from: slow, to: fast, interpolate: linear}
  - gate -> door -> out
