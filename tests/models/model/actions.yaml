# Actions that fall due together run as written, however often each has repeated.
# expect times ran = 2 4 4 6 6 6
# expect values ran = 1 1 3 1 2 3
sluice: 1
elements:
  done: {type: sink}
actions:
  - {every: 2, until: 6, do: 'record("ran", 1)'}
  - {at: 6, do: 'record("ran", 2)'}
  - {at: [4, 6], do: 'record("ran", 3)'}
