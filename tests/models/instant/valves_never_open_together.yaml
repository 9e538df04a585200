# expect failure "never open together" line
sluice: 1
elements:
  door: {type: source, times: [1]}
  line: {type: queue, release: now % 24 < 8}
  done: {type: sink, accept: now % 24 > 12}
connect:
  - door -> line -> done
