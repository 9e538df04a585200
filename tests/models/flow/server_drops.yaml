# expect first.refused = 1
# expect first.exited = 1
# expect done.entered = 1
sluice: 1
elements:
  door: {type: source, times: [0, 0]}
  first: {type: server, time: 1, when_blocked: drop}
  second: {type: server, time: 5}
  done: {type: sink}
connect:
  - door -> first -> second -> done
