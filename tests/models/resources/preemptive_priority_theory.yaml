# M/M/1 with two classes at load 0.3 each: 1 / 0.7, and 1 / (0.7 * 0.4).
# expect done.flow_time[1].mean near 1.428571
# expect done.flow_time[0].mean near 3.571429
# expect cpu.utilization near 0.6
sluice: 1
run: {until: 8000, warmup: 100, replications: 20}
elements:
  cpu: {type: resource, preempt: resume}
  door: {type: source, rate: 0.6, on_create: item.rank = bernoulli(0.5)}
  line: {type: queue, priority: item.rank}
  work: {type: server, capacity: inf, time: exponential(1), priority: item.rank, needs: {cpu: 1}}
  done: {type: sink, split_by: item.rank}
connect: [door -> line -> work -> done]
