# One load reports the mistakes of every script.
# expect error "did you mean 'content'" "only `outputs` can read" "can be read but not assigned"
sluice: 1
elements:
  door: {type: source, times: [0], on_create: item.n = line.contnet}
  line: {type: queue, release: line.stay.mean < 3}
  desk: {type: server, time: 1, on_exit: desk.capacity = 2}
  done: {type: sink}
connect:
  - door -> line -> desk -> done
