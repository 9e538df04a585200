# The cells' fronts are 2 m to the side. The second is 3 m up, which takes the lift 6, and longer than the drive.
# The way back from the first is the root of 104.
# expect times stored = 12 38.198039027 within 1e-8
# expect values height = 0 3
sluice: 1
elements:
  truck: {type: mover, speed: 1, lift_speed: 0.5}
  door: {type: source, times: [0, 0], when_blocked: backlog}
  shelves:
    type: rack
    bays: 1
    levels: 2
    size: [2, 4, 6]
    position: [10, 0]
    time: 100
    on_enter: record("stored", 1)
    on_exit: record("height", location(item)[2])
  done: {type: sink}
connect:
  - {from: door, to: shelves, by: truck}
  - shelves -> done
