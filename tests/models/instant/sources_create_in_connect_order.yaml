# expect values in = 2 2 1
sluice: 1
elements:
  a: {type: source, times: [4], on_create: item.n = 1}
  b: {type: source, times: [4, 4], on_create: item.n = 2}
  done: {type: sink, on_enter: 'record("in", item.n)'}
connect:
  - b -> done
  - a -> done
