# It holds three. Each that leaves lets one on, which has the whole length to go.
# expect times on = 0 1 2 20 21
# expect times off = 20 21 22 23.5 24.5
# expect belt.content.max = 3
# expect belt.state.blocked = 0.55
# expect belt.state.busy = 0.266666667 within 1e-8
sluice: 1
run: {until: 30}
elements:
  door: {type: source, times: [0, 0, 0, 0, 0]}
  belt: {type: conveyor, length: 7, speed: 2, item_length: 2, on_enter: 'record("on", 1)', on_exit: 'record("off", 1)'}
  done: {type: sink, accept: now >= 20}
connect:
  - door -> belt -> done
