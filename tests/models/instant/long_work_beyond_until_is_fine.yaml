# expect wait.content.final = 1
sluice: 1
run: {until: 10}
elements:
  door: {type: source, times: [0]}
  wait: {type: delay, time: 2e9}
  done: {type: sink}
connect:
  - door -> wait -> done
