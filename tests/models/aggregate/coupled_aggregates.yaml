# Each reads the other: x = cos(t). A third only has a rule on them.
# expect left.x.final = -0.8390715291 within 1e-8
# expect times level = 0.7853981634 7.068583471 within 1e-8
sluice: 1
run: {until: 10}
elements:
  judge: {type: aggregate, rules: [{when: right.y >= left.x, edge: true, do: 'record("level", 1)'}]}
  left: {type: aggregate, state: {x: 1}, rates: {x: -right.y}}
  right: {type: aggregate, state: {y: 0}, rates: {y: left.x}}
