# Each stop and resume runs its hook with the reason, here to stop the feeder as well.
# expect values why = 1 0
# expect feeder.state.jam = 0.2
# expect feeder.state.stopped = 0.4
# expect times out = 9
sluice: 1
run: {until: 10}
elements:
  door: {type: source, times: [0]}
  feeder: {type: server, time: 3}
  press:
    type: server
    time: 0
    on_stop: record("why", reason == "jam"); stop(feeder, reason)
    on_resume: resume(feeder, reason)
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> feeder -> press -> done]
actions:
  - {at: 1, do: 'stop(press, "jam")'}
  - {at: 3, do: stop(press)}
  - {at: 4, do: 'resume(press, "jam")'}
  - {at: 7, do: resume(press)}
