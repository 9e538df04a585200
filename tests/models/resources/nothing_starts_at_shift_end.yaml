# expect times out = 10 30
sluice: 1
profiles:
  staff: {steps: [[0, 1], [10, 0]], repeat: 20}
elements:
  crew: {type: resource, capacity: staff}
  door: {type: source, times: [0, 0]}
  bay: {type: server, time: 10, needs: {crew: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bay -> done]
