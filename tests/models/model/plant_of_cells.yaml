# Cell i takes i + 1 to work an item, so one item needs 1 + 2 + ... + 12.
# expect done.flow_time.mean = 78
# expect cell[11].mill.stay.mean = 12
# expect cell[3].made.final = 1
# expect cell[3].share = 0.04
# expect last_made = 1
sluice: 1
parameters: {cells: 12}
run: {until: 100}
components:
  work_cell:
    parameters: {work: 1, room: 5}
    variables: {made: 0}
    elements:
      line: {type: queue, capacity: room}
      mill: {type: server, time: work, on_exit: made += 1}
    connect: [line -> mill]
    ports: {in: line, out: mill}
    outputs: {share: mill.utilization}
elements:
  door: {type: source, times: [0], when_blocked: drop}
  cell: {type: work_cell, count: cells, work: i + 1}
  done: {type: sink}
connect:
  - door -> cell[0]
  - cell[i] -> cell[i + 1]
  - cell[cells - 1] -> done
outputs:
  last_made: cell[cells - 1].made
