# Three servers at offered load 2: the chance to wait is 4/9, and so is the mean wait.
# expect line.stay.mean near 0.444444
# expect desk.utilization near 0.666667
# expect desk.state.idle near 0.111111
sluice: 1
run: {until: 20000, warmup: 100, replications: 10}
elements:
  door: {type: source, rate: 2}
  line: {type: queue}
  desk: {type: server, capacity: 3, time: exponential(1)}
  done: {type: sink}
connect:
  - door -> line -> desk -> done
