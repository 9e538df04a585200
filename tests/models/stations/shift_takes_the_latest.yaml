# Of three places one stays on duty. The interrupted jobs go on in order, before the new one, and free their tools.
# expect times out = 10 16 23 33
# expect bench.interrupted = 2
# expect values tools = 1
sluice: 1
profiles:
  staff: {steps: [[0, 3], [5, 1]]}
elements:
  tool: {type: resource, capacity: 3}
  door: {type: source, times: [0, 1, 2, 3]}
  bench: {type: server, capacity: staff, time: 10, at_shift_end: resume, needs: {tool: 1}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bench -> done]
actions: [{at: 6, do: 'record("tools", tool.in_use)'}]
