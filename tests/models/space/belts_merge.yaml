# expect times off = 8 10 12 14
# expect values off = 1 3 2 4
sluice: 1
elements:
  door: {type: source, count: 2, times: [0, 0]}
  feeder: {type: conveyor, count: 2, length: 4, speed: 1, accumulating: i}
  trunk: {type: conveyor, length: 2, speed: 0.5, on_exit: 'record("off", item.id)'}
  done: {type: sink}
connect:
  - door[i] -> feeder[i]
  - feeder -> trunk -> done
