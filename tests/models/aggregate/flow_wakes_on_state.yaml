# A place opens for each whole unit of 4 (1 - exp(-t)), and the run stops at 3.5 of them.
# expect times started = 0.2876820725 0.6931471806 1.386294361 within 1e-8
# expect ended = 2.079441542 within 1e-8
sluice: 1
run: {stop_when: boiler.steam >= 3.5}
elements:
  boiler: {type: aggregate, state: {steam: 0}, rates: {steam: 4 - steam}}
  jobs: {type: source, times: [0, 0, 0, 0]}
  press: {type: server, capacity: floor(boiler.steam), time: 100, on_enter: 'record("started", 1)'}
  done: {type: sink}
connect: [jobs -> press -> done]
outputs: {ended: now}
