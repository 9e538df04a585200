# expect done.entered = 2
# expect door.created = 2
sluice: 1
run: {until: 3, warmup: 2}
elements:
  door: {type: source, interarrival: 1}
  done: {type: sink}
connect:
  - door -> done
