# expect failure "at time 3" "end by themselves"
sluice: 1
run: {until: 10}
elements:
  crew: {type: resource, breakdowns: [{uptime: 2, repair: 5}]}
actions:
  - {at: 3, do: resume(crew)}
