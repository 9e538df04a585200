# expect failure deadlock "card is held in box"
sluice: 1
elements:
  card: {type: resource, capacity: 2}
  store: {type: queue, initial: 8}
  tag: {type: server, time: 1, needs: {card: {keep: true}}}
  box: {type: batch, size: 3}
  done: {type: sink}
connect: [store -> tag -> box -> done]
