# The third enters at 7, and ends at 13 just as the oven fails again, so it leaves after that repair.
# expect times out = 9 10 16
sluice: 1
elements:
  door: {type: source, times: [0, 1, 5]}
  oven: {type: server, capacity: 1000, time: 6, breakdowns: [{first: 4, uptime: 6, repair: 3}]}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> oven -> done]
