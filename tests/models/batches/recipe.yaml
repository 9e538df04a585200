# Parts stay in stock until a frame is there. The third frame lacks a wheel until 9.
# expect times out = 1 2 9
# expect values stock = 5
# expect values cost = 12 12 12
# expect done.flow_time.max = 6
sluice: 1
elements:
  frames: {type: source, times: [1, 2, 3], on_create: item.cost = 10}
  delivery: {type: source, times: [9], on_create: item.cost = 1}
  wheels: {type: queue, initial: 5, on_create: item.cost = 1}
  build: {type: combine, recipe: {wheel: 2}, totals: {cost: item.cost}}
  done: {type: sink, on_enter: 'record("out", 1); record("cost", item.cost)'}
connect: [frames -> build -> done, delivery -> wheels -> build.wheel]
actions: [{at: 0.5, do: 'record("stock", wheels.content)'}]
