# Three machines, one mechanic, repair a quarter of the uptime: the chance that none is broken is 32/71.
# expect crew.utilization near 0.549296
# expect unit[0].state.breakdown near 0.267606
sluice: 1
run: {until: 6000, replications: 10}
elements:
  crew: {type: resource}
  unit:
    type: resource
    count: 3
    breakdowns: [{uptime: exponential(4), repair: exponential(1), needs: {crew: 1}}]
