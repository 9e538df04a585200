# Lunch over [2, 3), [7, 8) and so on, and cleaning over [4, 6).
# expect times out = 10
# expect press.state.lunch = 0.2
# expect press.state.planned_stop = 0.2
sluice: 1
profiles:
  cleaning: {steps: [[0, 0], [4, 1], [6, 0]]}
elements:
  door: {type: source, times: [0]}
  press:
    type: server
    time: 6
    planned_stops: [{at: 2, every: 5, duration: 1, reason: lunch}, {while: cleaning}]
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> press -> done]
