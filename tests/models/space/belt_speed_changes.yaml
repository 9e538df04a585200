# 4 m by 4, none until 6, and the other 6 m at 3.
# expect times off = 8 8.666666667 within 1e-8
sluice: 1
profiles:
  pace: {steps: [[0, 1], [4, 0], [6, 3]]}
elements:
  door: {type: source, times: [0, 2]}
  belt: {type: conveyor, path: [[0, 0], [6, 0], [6, 4]], speed: pace, on_exit: 'record("off", 1)'}
  done: {type: sink}
connect:
  - door -> belt -> done
