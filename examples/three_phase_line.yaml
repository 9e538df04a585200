# A line of three phases, with valves between them and losses where a part cannot wait.
#
#   parts -> input -> casting -> cooling -> machining -> painting -> drying -> finished
#     |                             |                        |
#   refused                   cooled too far          no room to dry
#
# Try it without the valve that holds casting back:  sluice run three_phase_line.yaml --set hold_at=99
sluice: 1
name: Three-phase line
time_unit: min

parameters:
  hold_at: 3                    # casting takes no new part while this many are cooling

profiles:
  booth_open:                   # the paint booth is cleaned for 10 minutes in every 2 hours
    steps: [[0, 1], [110, 0]]
    repeat: 2 h

run:
  until: 200 h
  warmup: 4 h
  replications: 20

elements:
  parts:
    type: source
    interarrival: erlang(2, 4)
    when_blocked: drop          # loss 1: the input store is full
  input:
    type: queue
    capacity: 6

  # Phase 1
  casting:
    type: server
    capacity: 2
    time: uniform(4, 8)
    accept: cooling.content < hold_at       # a valve that reads the next phase
  cooling:
    type: queue
    patience: 20                # loss 2: a casting that has gone cold cannot be machined

  # Phase 2
  machining:
    type: server
    time: lognormal(3.4, 1.5)

  # Phase 3
  painting:
    type: server
    time: triangular(1.5, 2, 3)
    when_blocked: drop          # loss 3: a wet part cannot wait in the booth
  drying:
    type: server
    capacity: 5
    time: 14
  finished:
    type: sink

connect:
  - parts -> input -> casting -> cooling -> machining
  - {from: machining, to: painting, when: booth_open}     # a valve that follows the clock
  - painting -> drying -> finished

outputs:
  yield: finished.entered / parts.created
