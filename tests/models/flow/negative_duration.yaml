# expect failure "at time 4" desk negative
sluice: 1
elements:
  door: {type: source, times: [4]}
  desk: {type: server, time: 1 - now}
  done: {type: sink}
connect:
  - door -> desk -> done
