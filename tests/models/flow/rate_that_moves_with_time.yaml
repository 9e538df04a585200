# The integral of 20 (1 + sin t) over [0, 3] is 20 (4 - cos 3); a spike of width 0.001 adds 50.
# expect door.created near 149.79985
sluice: 1
run: {until: 3, replications: 300}
elements:
  door: {type: source, rate: 20 * (1 + sin(now)) + (50000 if now >= 2 and now < 2.001 else 0)}
  done: {type: sink}
connect:
  - door -> done
