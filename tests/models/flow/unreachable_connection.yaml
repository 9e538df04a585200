# expect error "no item can go" line spare
sluice: 1
run: {until: 1}
elements:
  door: {type: source, rate: 1}
  line: {type: queue}
  spare: {type: queue}
connect:
  - door -> line
  - door -> spare
