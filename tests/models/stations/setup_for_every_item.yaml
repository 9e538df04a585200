# expect times out = 5 10
# expect press.state.setup = 0.2
# expect press.utilization = 0.5
sluice: 1
run: {until: 20}
elements:
  door: {type: source, times: [0, 0]}
  press: {type: server, setup: 2, time: 3}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> press -> done]
