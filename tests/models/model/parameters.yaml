# Parameters may use later ones, and follow what the caller sets. A word among them can make a choice.
# set base=3
# set rule=lifo
# expect values left = 1 3 2
# expect times left = 6 12 18
sluice: 1
parameters: {work: 2 * base, base: 1, rule: fifo}
elements:
  door: {type: source, times: [0, 1, 2]}
  line: {type: queue, order: rule}
  desk: {type: server, time: work, on_exit: 'record("left", item.id)'}
  done: {type: sink}
connect: [door -> line -> desk -> done]
