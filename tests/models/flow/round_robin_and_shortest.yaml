# expect a.entered = 3
# expect b.entered = 2
# expect c.entered = 3
# expect d.entered = 2
sluice: 1
elements:
  dealer: {type: source, times: [1, 2, 3, 4, 5], route: round_robin}
  picker: {type: source, times: [1, 2, 3, 4, 5], route: shortest}
  a: {type: queue}
  b: {type: queue}
  c: {type: queue}
  d: {type: queue}
connect:
  - dealer -> a
  - dealer -> b
  - picker -> c
  - picker -> d
