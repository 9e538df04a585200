# expect ended = 2500
sluice: 1
elements:
  saw: {type: aggregate, state: {x: 0, n: 0}, rates: {x: 2}, rules: [{when: n < 5000 and x >= 1, do: x = 0; n += 1}]}
outputs: {ended: now}
