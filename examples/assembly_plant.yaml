# An assembly plant: twelve cells under kanban, with changeovers, and failures that one crew repairs.
#
#   orders -> cell[0] -> ... -> cell[5] -> marriage -> cell[6] -> ... -> cell[11] -> shipped
#                                             ^
#                         motors -> motor_store
#
# A machine starts on a body only with one of its cell's cards, and gets the card back when the next cell draws the body.
# Try:  sluice run assembly_plant.yaml --set mechanics=2 --set cards=5
sluice: 1
name: Assembly plant
time_unit: min

parameters:
  cards: 4
  mechanics: 1
  lot: 20                                         # bodies of one model in a row
  changeover: [[0, 6, 9], [5, 0, 7], [10, 6, 0]]  # minutes, from one model to another

variables:
  released: 0

run:
  warmup: 2 d
  until: 30 d
  replications: 10

components:
  work_cell:
    parameters: {work: 4}
    elements:
      kanban: {type: resource, capacity: cards}
      machine:
        type: server
        time: lognormal(work, 0.6)
        needs: {kanban: {keep: true}}
        setup_by: item.model
        setup: changeover[previous][item.model]
        breakdowns:
          - {uptime: exponential(10 h), repair: exponential(20), basis: busy, needs: {crew: 1}}
      finished: {type: queue, on_exit: give_back(kanban)}
    connect: [machine -> finished]
    ports: {in: machine, out: finished}

elements:
  crew: {type: resource, capacity: mechanics}
  orders:
    type: source
    interarrival: 0
    when_blocked: pause             # there is always another order
    on_create: |
      item.model = floor(released / lot) % 3
      released += 1
  cell: {type: work_cell, count: 12, work: 4.4 if i == 8 else 4}
  motors: {type: source, interarrival: exponential(4), when_blocked: pause}
  motor_store: {type: queue, capacity: 10, initial: 10}
  marriage: {type: combine, recipe: {motor: 1}}
  shipped: {type: sink}

connect:
  - orders -> cell[0] -> cell[1] -> cell[2] -> cell[3] -> cell[4] -> cell[5] -> marriage
  - motors -> motor_store -> marriage.motor
  - marriage -> cell[6] -> cell[7] -> cell[8] -> cell[9] -> cell[10] -> cell[11] -> shipped

outputs:
  shipped_per_day: shipped.throughput * 1 d
