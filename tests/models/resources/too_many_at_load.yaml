# expect error 6:46 "needs 3 units of 'crew'" "has only 2"
sluice: 1
elements:
  crew: {type: resource, capacity: 2}
  door: {type: source, times: [0]}
  bay: {type: server, time: 1, needs: {crew: 3}}
  done: {type: sink}
connect: [door -> bay -> done]
