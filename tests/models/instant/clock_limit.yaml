# expect failure limit
sluice: 1
elements:
  door: {type: source, times: [0]}
  wait: {type: delay, time: 2e9}
  done: {type: sink}
connect:
  - door -> wait -> done
