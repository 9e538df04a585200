# Three large claims each hold up a small one, and then vanish: by patience, by a valve, and by another route.
# expect times small = 0 4 14 24
sluice: 1
variables: {open: 1}
elements:
  crew: {type: resource, capacity: 2}
  a: {type: source, arrivals: [{time: 0, work: 50}, {time: 2, work: 1}, {time: 12, work: 1}, {time: 22, work: 1}]}
  light: {type: server, capacity: 2, time: item.work, needs: {crew: 1}, on_enter: 'record("small", 1)'}
  b: {type: source, times: [1]}
  line: {type: queue, patience: 3}
  c: {type: source, times: [11]}
  d: {type: source, times: [21]}
  heavy: {type: server, time: 2, needs: {crew: 2}}
  done: {type: sink}
connect:
  - a -> light -> done
  - b -> line -> heavy -> done
  - {from: c, to: heavy, when: now < 14}
  - d -> heavy
  - {from: d, to: done, when: not open}
actions:
  - {at: 24, do: open = 0}
