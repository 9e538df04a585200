# expect values served = 1 3 2
sluice: 1
elements:
  a: {type: source, times: [0, 1], on_create: item.n = item.id}
  b: {type: source, times: [2], on_create: item.n = item.id}
  desk: {type: server, time: 5, take: listed, on_enter: 'record("served", item.n)'}
  done: {type: sink}
connect:
  - b -> desk
  - a -> desk -> done
