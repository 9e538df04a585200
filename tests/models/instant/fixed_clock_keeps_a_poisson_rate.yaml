# expect door.created near 15000
sluice: 1
profiles:
  demand: {steps: [[0, 5], [10, 25]], repeat: 20}
run: {until: 1000, dt: 1, replications: 10}
elements:
  door: {type: source, rate: demand}
  done: {type: sink}
connect:
  - door -> done
