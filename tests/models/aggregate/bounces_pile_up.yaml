# A strict edge rule on a raised floor must not let the ball through. The bounces end at 3.
# expect failure "at time 2.99999" ball "ever closer"
sluice: 1
run: {until: 5}
elements:
  ball: {type: aggregate, state: {h: 105, v: 0}, rates: {h: v, v: -10}, rules: [{when: h < 100, edge: true, do: v = -v / 2}]}
