# Ten senders wait for two places, which come free together. They go in the order in which they came, but for the one
# that is stopped when its turn comes.
# expect values in = 0 3 6 2 9 5 8 1 4 7
# expect times in = 0 1 101 101 201 201 301 301 401 401
sluice: 1
elements:
  door: {type: source, count: 10, times: ["(7 * i) % 10"], on_create: item.from = i}
  desk: {type: server, capacity: 2, time: 101 if item.id == 1 else 100, on_enter: 'record("in", item.from)'}
  done: {type: sink}
connect: [door -> desk -> done]
actions:
  - {at: 50, do: "stop(door[9])"}
  - {at: 150, do: "resume(door[9])"}
