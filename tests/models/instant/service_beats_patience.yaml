# The desk frees at the very instant when the second caller's patience ends; the third leaves.
# expect line.reneged = 1
# expect times gave_up = 5
# expect times served = 5 10
sluice: 1
elements:
  door: {type: source, times: [0, 0, 0]}
  line: {type: queue, patience: 5}
  desk: {type: server, time: 5}
  done: {type: sink, on_enter: 'record("served", 1)'}
  lost: {type: sink, on_enter: 'record("gave_up", 1)'}
connect:
  - door -> line -> desk -> done
  - line.timeout -> lost
