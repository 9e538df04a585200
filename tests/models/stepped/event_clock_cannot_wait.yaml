# expect failure "a script needs fast.y at 1" "'slow' at 4 waits for the event clock" hold
sluice: 1
variables: {v: 0}
run: {until: 8}
elements:
  slow: {type: stepper, step: 4, outputs: [y], on_step: "send(y, v)"}
  fast: {type: stepper, step: 1, inputs: [x], outputs: [y], on_step: "send(y, x)"}
connect:
  - {from: slow, to: fast, interpolate: linear}
actions:
  - {at: 1, do: v = fast.y}
