# Each order waits for its own lines, and the short one overtakes.
# expect values out = 2 1
# expect times out = 3 6
sluice: 1
elements:
  orders: {type: source, arrivals: [{time: 0, lines: 3}, {time: 1, lines: 1}], on_create: item.order = now + 1}
  fork: {type: split, into: item.lines + 1}
  pick: {type: delay, time: 2 * item.part}
  join: {type: combine, recipe: {line: item.lines}, match: item.order}
  done: {type: sink, on_enter: 'record("out", item.order)'}
connect: [orders -> fork -> pick -> join.line, fork.original -> join -> done]
