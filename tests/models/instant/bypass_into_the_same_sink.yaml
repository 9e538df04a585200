# The bypass is listed before the sink's other input, yet the freed machine takes the item.
# expect bend.entered = 2
sluice: 1
elements:
  door: {type: source, times: [0, 2]}
  cut: {type: server, time: 2}
  bend: {type: server, time: 2}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - door -> cut -> bend
  - cut -> done
  - bend -> done
