# A bank branch: a lunchtime rush, a rota of tellers, and business customers who go first.
#
#   door -> line -> tellers -> served
#
# Would another teller help?  sluice run bank.yaml --set extra_tellers=1
sluice: 1
name: Bank
time_unit: min

parameters:
  extra_tellers: 0

profiles:                       # step functions of time; the bank opens at time 0
  customers_per_hour:
    steps: [[0, 18], [3 h, 40], [5 h, 22], [8 h, 0]]
  rota:
    steps: [[0, 2], [3 h, 3], [5 h, 2]]

run:
  until: 9 h                    # the door shuts after 8 h; those inside are still served
  replications: 200

elements:
  door:
    type: source
    rate: customers_per_hour / 60
    when_blocked: drop          # nobody joins a line that reaches the street
    on_create: item.kind = choice(["personal", "business"], [85, 15])
  line:
    type: queue
    capacity: 12
    priority: item.kind == "business"
    on_exit: record("wait", item.age)
  tellers:
    type: server
    capacity: rota + extra_tellers
    time: lognormal(8, 4) if item.kind == "business" else lognormal(4, 2)
  served:
    type: sink
    split_by: item.kind         # adds served.flow_time[business].mean and so on

connect:
  - door -> line -> tellers -> served

outputs:
  nine_in_ten_wait_under: wait.p90
  business_visit: served.flow_time[business].mean
