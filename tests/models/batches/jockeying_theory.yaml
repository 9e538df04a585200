# Shortest line with switching is M/M/2: at load 0.6 the mean stay is 1 / (1 - 0.36).
# expect done.flow_time.mean near 1.5625
# expect switching.switches > 100
sluice: 1
run: {until: 4000, warmup: 50, replications: 10}
elements:
  door: {type: source, rate: 1.2, route: shortest}
  lane: {type: queue, count: 2}
  till: {type: server, count: 2, time: exponential(1)}
  switching: {type: jockey, lines: lane}
  done: {type: sink}
connect: [door -> lane, "lane[i] -> till[i]", till -> done]
