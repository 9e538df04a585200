# Up for 1 and down for 1, so work of 20.5 takes 40.5, for each of a hundred items and for a late one.
# expect done.entered = 101
# expect oven.stay.mean = 40.5
# expect oven.stay.max = 40.5
sluice: 1
elements:
  store: {type: queue, initial: 100}
  late: {type: source, times: [30]}
  oven: {type: server, capacity: 1000, time: 20.5, breakdowns: [{uptime: 1, repair: 1}]}
  done: {type: sink}
connect: [store -> oven -> done, late -> oven]
