# In M/G/1 with processor sharing, the mean stay is 1 / (1 - load) whatever the distribution.
# expect done.flow_time.mean near 2.5
# expect cpu.utilization near 0.6
sluice: 1
run: {until: 15000, warmup: 100, replications: 10}
elements:
  door: {type: source, rate: 0.6}
  cpu: {type: server, processors: 1, time: "uniform(0.5, 1.5)"}
  done: {type: sink}
connect: [door -> cpu -> done]
