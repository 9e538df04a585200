# Due at 1.5, 3, 4.5 and 6: each waits for the next whole unit, and the waits do not add up.
# expect times ran = 2 3 5 6
sluice: 1
run: {until: 6, dt: 1}
elements:
  done: {type: sink}
actions:
  - {every: 1.5, do: 'record("ran", 1)'}
