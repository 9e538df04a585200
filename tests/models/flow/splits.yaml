# expect line.stay[timeout].mean = 2
# expect line.stay[out].count = 2
# expect done.flow_time[big].mean = 3
# expect done.flow_time[small].mean = 4
sluice: 1
elements:
  door: {type: source, arrivals: [{time: 0, size: big}, {time: 0, size: big}, {time: 2, size: small}]}
  line: {type: queue, patience: 2, split_by: port}
  desk: {type: server, time: 3}
  done: {type: sink, split_by: item.size}
connect:
  - door -> line -> desk -> done
