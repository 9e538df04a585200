# Members come back as they were, and keep their rack until their own end.
# expect values out = 1 3 2 4
# expect times out = 12 12 13 13
# expect done.flow_time.mean = 11
# expect values racks = 4
sluice: 1
elements:
  rack: {type: resource, capacity: 9}
  door:
    type: source
    arrivals: [{time: 0, hue: red}, {time: 1, hue: blue}, {time: 2, hue: red}, {time: 3, hue: blue}]
    on_create: item.number = now + 1
  hang: {type: server, time: 0, needs: {rack: {keep: true}}}
  load: {type: batch, size: 2, by: item.hue, temporary: true}
  oven: {type: delay, time: 10}
  unload: {type: split}
  done: {type: sink, on_enter: 'record("out", item.number)'}
connect: [door -> hang -> load -> oven -> unload -> done]
actions: [{at: 5, do: 'record("racks", rack.in_use)'}]
