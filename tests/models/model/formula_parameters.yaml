# Arguments that draw, read the item, pick a choice and name another array's member.
# expect cell[0].mill.stay.mean near 2
# expect fixed.mill.stay.mean = 3
# expect bin[1].entered = 500
# expect bin[2].entered = 500
sluice: 1
components:
  station:
    parameters: {work: null, output: null, rule: fifo}
    elements:
      door: {type: source, interarrival: 1, limit: 500, on_create: item.size = 6}
      line: {type: queue, order: rule}
      mill: {type: server, time: work}
    connect: [door -> line -> mill -> output]
elements:
  cell:
    type: station
    count: 2
    work: exponential(2 + i)
    rule: '"lifo" if i == 1 else "fifo"'
    output: bin[i]
  fixed: {type: station, work: item.size / 2, output: "bin[2]"}
  bin: {type: sink, count: 3}
