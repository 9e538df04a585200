# expect failure "more than 200 deep"
sluice: 1
elements:
  press: {type: queue, on_stop: stop(press)}
actions:
  - {at: 1, do: stop(press)}
