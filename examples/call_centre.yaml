# A call centre: limited lines, callers who hang up, and some who ring again.
#
#   calls -> hold -> agents -> answered
#             ^ |timeout
#             | +-> abandoned
#             | v
#           call_again
#
# The target is 80% of calls answered within 20 seconds. Try:  sluice run call_centre.yaml --set staff=13
sluice: 1
name: Call centre
time_unit: min

parameters:
  staff: 11
  calls_per_hour: 150

variables:
  answered_quickly: 0

run:
  until: 10 h
  replications: 100

elements:
  calls:
    type: source
    rate: calls_per_hour / 60
    when_blocked: drop          # the engaged tone
  hold:
    type: queue
    capacity: 8
    patience: exponential(3)
    on_enter: item.rang_at = now
  agents:
    type: server
    capacity: staff
    time: gamma(2, 2)           # four minutes on average
    on_enter: |
      let wait = now - item.rang_at
      record("speed_of_answer", wait)
      if wait <= 20 s { answered_quickly += 1 }
  call_again:
    type: delay
    time: uniform(5, 30)
  answered:
    type: sink
  abandoned:
    type: sink

connect:
  - calls -> hold -> agents -> answered
  - {from: hold.timeout, to: call_again, weight: 40}
  - {from: hold.timeout, to: abandoned, weight: 60}
  - call_again -> hold

outputs:
  service_level: answered_quickly / hold.entered
