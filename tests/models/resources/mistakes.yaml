# expect error "'door' is a source" "'tool' cannot be 0.5" "did you mean 'keep'"
sluice: 1
elements:
  crew: {type: resource, capacity: 2}
  tool: {type: resource}
  door: {type: source, times: [0]}
  a: {type: server, time: 1, needs: {crew: 1}}
  b: {type: server, time: 1, needs: {door: 1}}
  c: {type: server, time: 1, needs: {tool: 0.5, crew: {kep: true}}}
  done: {type: sink}
connect: [door -> a -> b -> c -> done]
