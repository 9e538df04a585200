# a a b b c a a b, with a stop of 10 in the middle.
# expect times out = 15 17 18
# expect values out = 3 1 2
sluice: 1
elements:
  door: {type: source, arrivals: [{time: 0, work: 4}, {time: 0, work: 3}, {time: 1, work: 1}]}
  cpu: {type: server, time_slice: 2, time: item.work}
  done: {type: sink, on_enter: 'record("out", item.id)'}
connect: [door -> cpu -> done]
actions: [{at: 3, do: stop(cpu)}, {at: 13, do: resume(cpu)}]
