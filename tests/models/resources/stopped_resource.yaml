# Work under way goes on, and nothing new starts.
# expect times out = 3 9
sluice: 1
elements:
  crew: {type: resource}
  door: {type: source, times: [0, 0]}
  bay: {type: server, time: 3, needs: {crew: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bay -> done]
actions: [{at: 1, do: stop(crew)}, {at: 6, do: resume(crew)}]
