# Both end at 3; `second` started first, but `first` is connected first.
# expect values out = 1 2
sluice: 1
elements:
  b: {type: source, times: [0], on_create: item.n = 2}
  a: {type: source, times: [1], on_create: item.n = 1}
  second: {type: server, time: 3}
  first: {type: server, time: 2}
  line: {type: queue, on_enter: 'record("out", item.n)'}
connect:
  - b -> second
  - a -> first -> line
  - second -> line
