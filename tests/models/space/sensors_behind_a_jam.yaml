# The second item stops at 9, and the third at 8, short of the sensor until the first has gone.
# expect times seen = 8.5 9.5 20.5
# expect values x = 3 3 3
sluice: 1
elements:
  door: {type: source, times: [0, 1, 2]}
  belt:
    type: conveyor
    length: 10
    speed: 1
    sensors: [{at: 8.5, on_pass: 'record("seen", 1); record("x", location(item)[0])'}]
  done: {type: sink, accept: now >= 20}
connect:
  - door -> belt -> done
