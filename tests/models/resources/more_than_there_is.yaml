# expect failure deadlock "at time 1" "waits for 3 of crew"
sluice: 1
elements:
  crew: {type: resource, capacity: 2}
  door: {type: source, arrivals: [{time: 1, units: 3}]}
  bay: {type: server, time: 1, needs: {crew: item.units}}
  done: {type: sink}
connect: [door -> bay -> done]
