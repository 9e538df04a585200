# It wears only while it works, and the run ends with its last item.
# expect times out = 3 16 23
# expect press.breakdowns = 1
# expect press.state.breakdown = 0.130434783 within 1e-6
sluice: 1
elements:
  door: {type: source, times: [0, 10, 20]}
  press: {type: server, time: 3, breakdowns: [{uptime: 5, repair: 3, basis: busy}]}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> press -> done]
