# Both machines end at 4. The preferred one is emptied first, so nothing overflows.
# expect overflow.entered = 0
# expect times out = 4 6
sluice: 1
elements:
  door: {type: source, times: [0, 2]}
  cut: {type: server, time: 2}
  bend: {type: server, time: 2}
  overflow: {type: sink}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - door -> cut -> bend -> done
  - cut -> overflow
