# expect error "the resource 'crew' has no 'in_us'" "did you mean 'in_use'" "'utilization' is a result"
sluice: 1
run: {until: 10}
elements:
  crew: {type: resource}
  door: {type: source, times: [1], release: crew.in_us == 0}
  done: {type: sink, accept: crew.utilization < 1}
connect:
  - door -> done
