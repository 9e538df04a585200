# The tea is cool at 10 ln 4, and cools on for ever with nothing more to happen.
# expect ended = 13.86294361 within 1e-7
# expect tea.heat.final = 40
sluice: 1
elements:
  tea:
    type: aggregate
    state: {heat: 100}
    rates: {heat: (20 - heat) / 10}
    rules: [{when: heat <= 40, edge: true, emit: 1}, {when: heat <= 10, edge: true, emit: 2}]
  pendulum: {type: aggregate, state: {x: 1, v: 0}, rates: {x: v, v: -x}}
outputs: {ended: now}
