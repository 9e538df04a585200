# A delay lets any item leave, so the highest priority goes first, and equals go in order.
# expect values start = 1 4 3 5 2
sluice: 1
elements:
  crew: {type: resource}
  door:
    type: source
    arrivals: [{time: 0, rank: 0}, {time: 1, rank: 0}, {time: 2, rank: 1}, {time: 3, rank: 2}, {time: 4, rank: 1}]
  walk: {type: delay, time: 1}
  bay: {type: server, capacity: 9, time: 9, priority: item.rank, needs: {crew: 1}, on_enter: 'record("start", item.id)'}
  done: {type: sink}
connect: [door -> walk -> bay -> done]
