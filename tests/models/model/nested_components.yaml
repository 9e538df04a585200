# Two shops of two desks each. The desks count into a variable that is handed down by name. The third item gives up
# at the first shop and leaves by its port `lost`.
# expect served.final = 4
# expect gave_up.entered = 1
# expect first.desk[1].work.entered = 1
# expect done.flow_time.max = 13
sluice: 1
variables: {served: 0}
components:
  counter:
    parameters: {minutes: null, tally: null}
    elements:
      work: {type: server, time: minutes, on_exit: tally += 1}
    ports: {in: work, out: work}
  shop:
    parameters: {minutes: 3, tally: served}
    elements:
      line: {type: queue, patience: 1}
      desk: {type: counter, count: 2, minutes: minutes, tally: tally}
    connect: [line -> desk]
    ports: {in: line, out: desk, lost: line.timeout}
elements:
  door: {type: source, times: [0, 0, 0]}
  first: {type: shop, minutes: 10}
  second: {type: shop}
  done: {type: sink}
  gave_up: {type: sink}
connect:
  - door -> first -> second -> done
  - first.lost -> gave_up
  - second.lost -> gave_up
