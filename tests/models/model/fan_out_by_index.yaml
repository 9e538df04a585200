# Each connection's valve and each member's properties read the index. Ranges split the array between two sinks.
# expect values lane = 0 1 2 3
# expect times lane = 1 2 3 4
# expect low.entered = 1
# expect high.entered = 3
sluice: 1
elements:
  door: {type: source, times: [0, 0, 0, 0]}
  lane: {type: delay, count: 4, time: item.id, on_exit: 'record("lane", i)'}
  low: {type: sink}
  high: {type: sink}
connect:
  - {from: door, to: "lane[i]", when: item.id == i + 1}
  - lane[0] -> low
  - lane[1..3] -> high
