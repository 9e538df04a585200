# A valve that reads a date, the time of day and a list variable opens at the very moment.
# expect times out = 32 56 60.5
sluice: 1
time_unit: h
run: {start: 2024-03-01, until: 100}
variables: {open: [1, 1]}
elements:
  door: {type: source, times: [1, 41, 59]}
  line:
    type: queue
    release: now >= 2024-03-02 06:00 and 8 h <= now % 1 d < 17 h and open[1]
  done: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - door -> line -> done
actions:
  - {at: 58, do: "open[1] = 0"}
  - {at: 60.5, do: "open[1] = 1"}
