# The first item is blocked when the stop begins, and the state returns to blocked after it.
# expect times left = 8 9
# expect press.state.blocked = 0.3
# expect press.state.lunch = 0.4
sluice: 1
variables: {open: 0}
run: {until: 10}
elements:
  door: {type: source, times: [0, 0]}
  press: {type: server, time: 1, release: open, on_exit: 'record("left", 1)'}
  done: {type: sink}
connect: [door -> press -> done]
actions:
  - {at: 2, do: 'stop(press, "lunch")'}
  - {at: 4, do: 'resume(press)'}
  - {at: 6, do: 'stop(press, "lunch"); stop(press, "lunch")'}
  - {at: 7, do: 'open = 1; resume(press, "lunch")'}
  - {at: 8, do: 'resume(press, "lunch")'}
