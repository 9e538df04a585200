# expect error when_blocked door line
sluice: 1
run: {until: 1}
elements:
  door: {type: source, rate: 1}
  line: {type: queue, capacity: 3}
connect:
  - door -> line
