# Each item goes to the cell that holds least; scripts reach the cells by index, in a loop and all at once.
# expect values inside = 0 1 2 3
# expect values seen = 2 1 1
# expect total = 4
# expect last = 1
# expect cell[1].count.final = 11
sluice: 1
components:
  Cell:
    ports: {in: line}
    variables: {count: 0}
    elements:
      line: {type: delay, time: 100, on_enter: count += 1}
      done: {type: sink}
    connect:
      - line -> done
variables: {which: 1}
elements:
  door:
    type: source
    times: [1, 2, 3, 4]
    on_create: |
      record("inside", sum(cell.line.content))
      item.to = index_of(cell.line.content, min(cell.line.content))
  cell: {type: Cell, count: 3}
connect:
  - {from: door, to: "cell[0]", when: item.to == 0}
  - {from: door, to: "cell[1]", when: item.to == 1}
  - {from: door, to: "cell[2]", when: item.to == 2}
actions:
  - at: 5
    do: |
      for c in cell { record("seen", c.line.content) }
      let c = cell[which]
      c.count += 4
      cell[which].count += 6
outputs:
  total: sum(cell.done.entered)
  last: cell[len(cell) - 1].line.entered
