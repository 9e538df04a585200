# How many doctors a walk-in clinic needs, with the questions kept in the file.
#
#   door -> desk_line -> desk -> waiting_room -> doctor -> home
#
# Compare the rotas:   sluice sweep staffing.yaml --report rotas.html
# Find the cheapest:   sluice optimize staffing.yaml
sluice: 1
name: Walk-in clinic
time_unit: min

parameters:
  doctors: 5
  clerks: 1

run: {until: 10 d, warmup: auto, replications: 10}

elements:
  door: {type: source, interarrival: exponential(5)}
  desk_line: {type: queue}
  desk:
    type: server
    capacity: clerks
    time: triangular(2, 3, 7)
  waiting_room: {type: queue, patience: 2 h}
  doctor:
    type: server
    capacity: doctors
    time: lognormal(20, 12)
  home: {type: sink}

connect:
  - door -> desk_line -> desk -> waiting_room -> doctor -> home

watch: [waiting_room.content]

outputs:
  # By the hour: wages, and a price on each patient's wait.
  cost: 90 * doctors + 25 * clerks + 60 * (desk_line.content.mean + waiting_room.content.mean)

experiments:
  rotas:
    vary:
      doctors: 4..7:1
      clerks: [1, 2]
    baseline: doctors=5, clerks=1
    minimize: cost
    compare: [home.flow_time.mean, waiting_room.stay.mean, doctor.utilization]
  cheapest:
    type: optimize
    vary:
      doctors: 4..9:1
      clerks: 1..3:1
    minimize: cost
    subject_to: waiting_room.stay.mean <= 5 min
