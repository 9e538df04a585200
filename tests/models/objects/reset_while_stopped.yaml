# A replication that ends mid-stop, with a message and a timer pending, leaves nothing to the next.
# expect heard.final = 1
# expect press.state.stopped = 0.5
sluice: 1
variables: {heard: 0}
run: {until: 10, replications: 6}
elements:
  door: {type: source, times: [0]}
  press:
    type: server
    time: 7
    on_reset: set_timer("t", 8)
    on_timer: heard += 100
    on_message: heard += 1
  done: {type: sink}
connect: [door -> press -> done]
actions:
  - {at: 5, do: 'message(press); message(press, delay = 1, pausable = true); stop(press)'}
