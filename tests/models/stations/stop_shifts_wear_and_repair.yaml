# Stopped over [1, 3) and [7, 10): it fails at 6, and is repaired at 13 with 2 of the work left.
# expect times out = 15
# expect press.state.breakdown = 0.25
# expect press.state.stopped = 0.3125
sluice: 1
run: {until: 16}
elements:
  door: {type: source, times: [0]}
  press: {type: server, time: 6, breakdowns: [{uptime: 4, repair: 4}]}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> press -> done]
actions: [{at: [1, 7], do: stop(press)}, {at: [3, 10], do: resume(press)}]
