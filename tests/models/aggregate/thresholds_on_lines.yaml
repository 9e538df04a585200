# A triangle between 0 and 2. An edge rule fires once a cycle, even across a stop while its condition holds.
# expect times high = 1.5 6.5
# expect times due = 3
# expect wave.x.min = 0 within 0
sluice: 1
run: {until: 8}
elements:
  wave:
    type: aggregate
    state: {x: 0, up: 1}
    rates: {x: 1 if up else -1}
    rules:
      - {when: x > 1.5, edge: true, do: 'record("high", x)'}
      - {when: up and 2 <= x, do: up = 0}
      - {when: not up and x < 0, do: up = 1}
  alarm: {type: aggregate, state: {due: inf}, on_reset: due = 3, rules: [{when: now >= due, do: 'due = inf; record("due", 1)'}]}
actions: [{at: 2.25, do: stop(wave)}, {at: 3.25, do: resume(wave)}]
