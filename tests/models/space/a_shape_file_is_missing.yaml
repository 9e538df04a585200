# expect warning 6:48 "cannot read" hall.glb
# expect hall.entered = 0
sluice: 1
run: {until: 1}
elements:
  hall: {type: queue, position: [1, 0], shape: hall.glb}
