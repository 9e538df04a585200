# Only Ann can weld, so Bob must be the helper although she is preferred.
# expect times out = 1
sluice: 1
elements:
  ann: {type: resource}
  bob: {type: resource}
  door: {type: source, times: [0]}
  bay: {type: server, time: 1, needs: {helper: {any_of: [ann, bob]}, ann: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bay -> done]
