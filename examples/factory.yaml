# A gearbox factory: two products, small buffers, inspection with rework and scrap.
#
#   orders -> store -> saw -> rack -> mills -> tray -> inspection -> packing -> shipped
#                                               ^          |  \
#                                               |          v   `-> scrap
#                                             rework <- rework_bin
#
# The mills limit the plant. Try:  sluice run factory.yaml --set mill_count=3
sluice: 1
name: Gearbox factory
time_unit: min

parameters:
  order_gap: 6                  # mean minutes between orders
  mill_count: 2
  rack_places: 4
  mill_time: [9, 14]            # mean minutes for a small and a large gearbox
  promised: 3 h

run:
  until: 30 d
  warmup: 1 d
  replications: 20

elements:
  orders:
    type: source
    interarrival: exponential(order_gap)
    when_blocked: drop          # an order that finds the store full is lost
    on_create: item.large = bernoulli(0.3)
  store:
    type: queue
    capacity: 25
  saw:
    type: server
    time: triangular(3, 4, 6)
  rack:
    type: queue
    capacity: rack_places       # when it is full, the saw is blocked
  mills:
    type: server
    capacity: mill_count
    time: lognormal(mill_time[item.large], 3)
  tray:
    type: queue
    capacity: 6
  inspection:
    type: server
    time: uniform(2, 5)
  rework_bin:
    type: queue
  rework:
    type: server
    time: erlang(2, 20)
  packing:
    type: delay
    time: 10
  shipped:
    type: sink
    on_enter: record("on_time", item.age <= promised)
  scrap:
    type: sink

connect:
  - orders -> store -> saw -> rack -> mills -> tray -> inspection
  - {from: inspection, to: packing, weight: 90}
  - {from: inspection, to: rework_bin, weight: 8}
  - {from: inspection, to: scrap, weight: 2}
  - rework_bin -> rework -> tray
  - packing -> shipped

outputs:
  shipped_per_day: shipped.throughput * 1 d
