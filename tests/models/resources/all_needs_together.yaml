# The job waits upstream, and holds neither until it can have both.
# expect times start = 4
# expect both.content.max = 1
# expect tool.utilization = 0.2
sluice: 1
run: {until: 10}
elements:
  crew: {type: resource}
  tool: {type: resource}
  a: {type: source, times: [0]}
  b: {type: source, times: [1]}
  one: {type: server, time: 4, needs: {crew: 1}}
  both: {type: server, time: 2, needs: {tool: 1, crew: 1}, on_enter: 'record("start", 1)'}
  done: {type: sink}
connect: [a -> one -> done, b -> both -> done]
