# Item 2 overtakes item 1 in the first queue, and passes straight through the second. Items 3 and 4 later wait there,
# and must not be put behind item 1, which is still in the first.
# expect values out = 2 4 3
# expect times out = 10 20 30
# expect first.content.final = 1
sluice: 1
run: {until: 100}
elements:
  door:
    type: source
    arrivals: [{time: 0, rank: 9}, {time: 0, rank: 9}, {time: 1, rank: 1}, {time: 2, rank: 2}]
  first: {type: queue, priority: item.rank, overtake: true, release: item.id != 1}
  second: {type: queue, priority: item.rank}
  desk: {type: server, time: 10}
  done: {type: sink, on_enter: 'record("out", item.id)'}
connect:
  - door -> first -> second -> desk -> done
