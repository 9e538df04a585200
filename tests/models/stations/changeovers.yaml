# expect times out = 8 9 14
# expect press.setups = 2
sluice: 1
parameters:
  change: [[0, 4], [7, 0]]
elements:
  door: {type: source, arrivals: [{time: 0, kind: 0}, {time: 0, kind: 0}, {time: 0, kind: 1}]}
  press:
    type: server
    time: 1
    setup_by: item.kind
    set_up_for: 1
    setup: change[previous][item.kind]
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> press -> done]
