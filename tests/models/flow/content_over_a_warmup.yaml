# Inside over [1, 7) and [6, 12), seen over [4, 10].
# expect walk.content.mean = 1.1666666667
# expect walk.content.max = 2
# expect walk.entered = 1
# expect walk.exited = 1
# expect walk.stay.mean = 6
sluice: 1
run: {until: 10, warmup: 4}
elements:
  door: {type: source, times: [1, 6]}
  walk: {type: delay, time: 6}
  done: {type: sink}
connect:
  - door -> walk -> done
