# M/M/1 at a load of 0.8. The mean flow time is 5.
sluice: 1
run: {until: 1000, replications: 1}
elements:
  door: {type: source, rate: 0.8}
  line: {type: queue}
  desk: {type: server, time: exponential(1)}
  done: {type: sink}
connect:
  - door -> line -> desk -> done
