# The pallets go round for ever, since every breakdown ends.
# expect error "never end" "'press' is in a loop"
sluice: 1
elements:
  pallets: {type: queue, initial: 3}
  press: {type: server, time: 1, breakdowns: [{uptime: 5, repair: 1}]}
connect:
  - pallets -> press -> pallets
