# expect staffed.entered = 2
# expect kiosk.entered = 1
sluice: 1
elements:
  crew: {type: resource}
  door: {type: source, times: [0, 1, 5]}
  staffed: {type: server, capacity: 3, time: 5, needs: {crew: 1}}
  kiosk: {type: sink}
  done: {type: sink}
connect: [door -> staffed -> done, door -> kiosk]
