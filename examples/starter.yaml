# One queue and one desk: a model to start from.
#
#   door -> line -> desk -> done
#
# Try:  sluice run model.yaml --set clerks=2
sluice: 1
name: My model
time_unit: min                  # the unit of bare numbers and of results

parameters:                     # constants that --set can change
  clerks: 1

run:
  until: 100 h
  warmup: 2 h                   # statistics start here, once the line has built up
  replications: 20

elements:
  door:
    type: source
    interarrival: exponential(5)
  line:
    type: queue
  desk:
    type: server
    capacity: clerks
    time: triangular(2, 3, 7)
  done:
    type: sink

connect:
  - door -> line -> desk -> done
