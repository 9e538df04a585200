# One item goes round a ring of three, one unit a stage.
# expect stage[0].entered = 4
# expect stage[1].entered = 3
# expect stage[2].entered = 3
sluice: 1
run: {until: 9}
elements:
  door: {type: source, times: [0]}
  stage: {type: delay, count: 3, time: 1}
connect:
  - door -> stage[0]
  - stage[i] -> stage[(i + 1) % 3]
