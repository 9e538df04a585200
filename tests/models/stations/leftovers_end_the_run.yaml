# Neither a part of a batch nor stock is a reason to go on breaking down.
# expect press.breakdowns = 1
# expect box.content.final = 1
sluice: 1
elements:
  door: {type: source, times: [0, 0, 0]}
  press: {type: server, time: 1, breakdowns: [{uptime: 2.5, repair: 1}]}
  box: {type: batch, size: 2}
  shelf: {type: queue}
connect: [door -> press -> box -> shelf]
