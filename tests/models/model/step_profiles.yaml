# A repeating profile wraps around to before its first step; a dated step before the start gives the first value.
# expect times shift = 0 2 5 12 15
# expect values shift = 0 1 0 1 0
# expect times price = 0 12
# expect values price = 6 7
# expect values plan = 1 2
sluice: 1
time_unit: h
parameters: {pairs: [[0, 1], [3, 2]]}
profiles:
  shift: {steps: [[2, 1], [5, 0]], repeat: 10}
  price: {steps: [[2023-01-01, 5], [2024-01-01, 6], [2024-03-01 12:00, 7]]}
  plan: {steps: pairs}
run: {start: 2024-03-01, until: 20}
elements:
  done: {type: sink}
watch: [shift, price, plan]
