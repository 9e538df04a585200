# expect failure "at time 2" press lunch jam
sluice: 1
elements:
  press: {type: queue}
actions:
  - {at: 1, do: 'stop(press, "jam")'}
  - {at: 2, do: 'resume(press, "lunch")'}
