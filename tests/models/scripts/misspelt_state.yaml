# expect error "did you mean 'busy'"
sluice: 1
elements:
  door: {type: source, times: [0], release: desk.state != "bussy"}
  desk: {type: server, time: 1}
  done: {type: sink}
connect:
  - door -> desk -> done
