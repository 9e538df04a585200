# Steps 2 and 3 are made at 3.5, each on its own clock.
# expect values seen = 0 0 7 7 7
# expect times seen = 0 1 2 3 4
sluice: 1
variables: {open: 1, x: 0}
run: {until: 4}
elements:
  pump: {type: stepper, step: 1, ready: open == 1, on_step: 'record("seen", x)'}
actions:
  - {at: 1.5, do: open = 0}
  - {at: 3.5, do: open = 1; x = 7}
