# A warehouse: forklifts fill and empty racks, a conveyor sorts, and guided vehicles serve the outbound docks.
#
#   inbound =forklifts=> racks =forklifts=> infeed -> sorter -> lanes =vehicles=> outbound
#
# Would two forklifts do?  sluice run warehouse.yaml --set forklifts=2
sluice: 1
name: Warehouse
time_unit: s

parameters:
  forklifts: 3
  vehicles: 3

run: {until: 8 h, warmup: 1 h}

elements:
  inbound:
    type: source
    count: 2
    interarrival: exponential(130)
    when_blocked: backlog
    on_create: item.region = choice([0, 1], [3, 2])
    route: shortest             # to the emptiest rack
    position: [0, 3 + 7 * i]
    size: [3, 3, 0.2]
    pick_offset: [2, 0]

  rack:
    type: rack
    count: 3
    bays: 10
    levels: 3
    time: uniform(15 min, 60 min)   # until it is ordered
    position: [18, 3 + 6 * i]
    size: [14, 1.2, 4.5]
    pick_offset: [0, -1]        # from the front of the item's cell
    place_offset: [0, -1]

  aisles:
    type: network
    nodes:
      w0: [7, 0.5]
      a0: [18, 0.5]
      e0: [29, 0.5]
      w1: [7, 6.5]
      a1: [18, 6.5]
      e1: [29, 6.5]
      w2: [7, 12.5]
      a2: [18, 12.5]
      e2: [29, 12.5]
    edges:
      - w0 <-> w1 <-> w2
      - e0 <-> e1 <-> e2
      - {path: w0 <-> a0 <-> e0, speed: 1.5}
      - {path: w1 <-> a1 <-> e1, speed: 1.5}
      - {path: w2 <-> a2 <-> e2, speed: 1.5}

  forklift:
    type: mover
    count: forklifts
    network: aisles
    speed: 2.5
    loaded_speed: 2
    acceleration: 1
    lift_speed: 0.5
    load_time: 4
    unload_time: 4
    position: [7, 0.5 + 4 * i]
    breakdowns: [{uptime: exponential(6 h), repair: 5 min, basis: busy}]

  infeed:
    type: conveyor
    speed: 0.5
    item_length: 1.2
    position: [32, 6.5]
    path: [[0, 0], [4, 0], [4, -4], [8, -4]]
    place_offset: [-1.2, 0, 0.8]
    sensors: [{at: 3, on_pass: 'record("age_at_scanner", item.age)'}]
  sorter:                       # each section turns one region's pallets off
    type: conveyor
    count: 2
    length: 6
    speed: 0.5
    item_length: 1.2
    position: [43 + 6 * i, 2.5]
  lane:
    type: conveyor
    count: 2
    length: 5
    speed: 0.3
    item_length: 1.2
    position: [46 + 6 * i, 5.5]
    rotation: 90
    pick_offset: [3.5, 0]
    on_draw: draw_text([0, 0, 2], self.content, "red" if self.full else "black")

  loop:                         # one way round, with one vehicle at a time at each stop
    type: network
    nodes:
      park: [40, 9]
      lane0: {position: [46, 9], capacity: 1}
      lane1: {position: [52, 9], capacity: 1}
      turn: [58, 9]
      up: [58, 16]
      dock1: {position: [52, 16], capacity: 1}
      dock0: {position: [46, 16], capacity: 1}
      down: [40, 16]
    edges: [park -> lane0 -> lane1 -> turn -> up -> dock1 -> dock0 -> down -> park]

  vehicle:
    type: mover
    count: vehicles
    network: loop
    speed: 1.2
    acceleration: 0.5
    load_time: 8
    unload_time: 8
    position: [40, 9 + 1.5 * i]

  outbound:
    type: sink
    count: 2
    position: [46 + 6 * i, 19.5]
    size: [3, 3, 0.2]
    place_offset: [0, -2]

connect:
  - {from: "inbound[*]", to: "rack[*]", by: forklift}
  - {from: rack, to: infeed, by: forklift, priority: 1}     # orders go before putting away
  - infeed -> sorter[0]
  - {from: "sorter[i]", to: "lane[i]", when: item.region == i}
  - {from: "sorter[0]", to: "sorter[1]", when: item.region != 0}
  - {from: "lane[i]", to: "outbound[i]", by: vehicle}

outputs:
  shipped_per_hour: 1 h * sum(outbound.throughput)
  forklift_utilization: mean(forklift.utilization)
