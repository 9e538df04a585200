# Alone over [0, 1), two over [1, 2), three until the second ends at 3.5, two until 4.5.
# expect times out = 3.5 4.5 6
# expect values out = 2 3 1
sluice: 1
elements:
  door: {type: source, arrivals: [{time: 0, work: 4}, {time: 1, work: 1}, {time: 2, work: 1}]}
  cpu: {type: server, processors: 1, time: item.work}
  done: {type: sink, on_enter: 'record("out", item.id)'}
connect: [door -> cpu -> done]
