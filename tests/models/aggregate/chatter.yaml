# expect failure "at time 1" relay "ever closer"
sluice: 1
run: {until: 40}
elements:
  relay: {type: aggregate, state: {x: 0, u: 1}, rates: {x: u}, rules: [{when: x > 1 and u > 0, do: u = -1}, {when: x < 1 and u < 0, do: u = 1}]}
