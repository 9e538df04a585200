# Both items set off while the tool is free, and are set down at 10. The second then waits inside for 5. The journey
# neither uses the tool nor counts as waiting for it.
# expect times out = 15 20
# expect bench.stay.max = 10
# expect tool.utilization = 0.5
# expect tool.wait.mean = 2.5
# expect tool.wait.max = 5
sluice: 1
elements:
  tool: {type: resource}
  cart: {type: mover, count: 2, speed: 1}
  door: {type: source, times: [0, 0]}
  bench: {type: server, capacity: 2, time: 5, needs: {tool: 1}, position: [10, 0]}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - {from: door, to: bench, by: cart}
  - bench -> done
