# At 2, `back` empties into the queue, which frees it for the item from `work`: nothing is scrapped.
# expect scrap.entered = 0
sluice: 1
run: {until: 2}
elements:
  door: {type: source, times: [0, 0]}
  line: {type: queue}
  work: {type: server, time: 1}
  back: {type: server, time: 1}
  scrap: {type: sink}
connect:
  - door -> line -> work -> back -> line
  - work -> scrap
