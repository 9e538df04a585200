# Two items have waited equally long at a valve that many share. The connection to the free desk decides between them,
# and not a sender's first connection.
# expect values in = 2 1
sluice: 1
variables: {open: 0}
elements:
  first: {type: source, times: [1], release: open, on_create: item.from = 1}
  second: {type: source, times: [1], release: open, on_create: item.from = 2}
  others: {type: source, count: 8, times: [1], limit: 0, release: open}
  closed: {type: server, capacity: 0, time: 1}
  desk: {type: server, time: 1, on_enter: 'record("in", item.from)'}
  done: {type: sink}
connect: [first -> closed -> done, second -> desk, first -> desk, others -> desk, desk -> done]
actions: [{at: 10, do: open = 1}]
