# The operator is also the mechanic, and the broken machine holds him.
# expect failure deadlock "at time 2" "the repair of press waits for crew"
sluice: 1
elements:
  crew: {type: resource}
  door: {type: source, times: [0]}
  press: {type: server, time: 5, needs: {crew: 1}, breakdowns: [{uptime: 2, repair: 1, needs: {crew: 1}}]}
  done: {type: sink}
connect: [door -> press -> done]
