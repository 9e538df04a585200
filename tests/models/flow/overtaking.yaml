# expect times strict = 10 10
# expect times loose = 1 10
sluice: 1
elements:
  a: &door {type: source, arrivals: [{time: 0, due: 10}, {time: 1, due: 0}]}
  b: *door
  strict: {type: queue, release: now >= item.due, on_exit: 'record("strict", 1)'}
  loose: {type: queue, release: now >= item.due, overtake: true, on_exit: 'record("loose", 1)'}
  done: {type: sink}
connect:
  - a -> strict -> done
  - b -> loose -> done
