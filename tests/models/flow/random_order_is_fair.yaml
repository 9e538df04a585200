# Each of four waiting items is first with odds 1/4, however long it has waited.
# expect first.mean near 2.5
sluice: 1
run: {replications: 4000}
elements:
  door: {type: source, times: [0, 1, 2, 3]}
  line: {type: queue, order: random}
  done: {type: sink, accept: now >= 5 and done.entered == 0, on_enter: 'record("first", item.id)'}
connect:
  - door -> line -> done
