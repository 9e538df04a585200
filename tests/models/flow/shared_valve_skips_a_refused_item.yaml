# The item that came at 2 was dropped at the shut valve. It must not let the one of 5 go ahead of the one of 3.
# expect values in = 1 3 5
sluice: 1
variables: {open: 0}
elements:
  early: {type: source, times: [1, 5]}
  lost: {type: source, times: [2], when_blocked: drop}
  late: {type: source, times: [3]}
  others: {type: source, count: 8, times: [1], limit: 0}
  desk: {type: server, capacity: 3, time: 1, accept: open, on_enter: 'record("in", now - item.age)'}
  done: {type: sink}
connect: [early -> desk, lost -> desk, late -> desk, others -> desk, desk -> done]
actions: [{at: 10, do: open = 1}]
