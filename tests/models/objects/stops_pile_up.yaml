# expect failure "at time 5" "50 stops" resume
sluice: 1
run: {until: 10, max_items: 50}
elements:
  line: {type: queue}
actions:
  - {at: 0, every: 1, do: 'for i in range(10) { stop(line) }'}
