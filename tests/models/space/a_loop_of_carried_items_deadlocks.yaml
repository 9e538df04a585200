# expect failure deadlock "saw waits for drill" "drill waits for saw"
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 0]}
  saw: {type: server, time: 1}
  drill: {type: server, time: 5, position: [4, 0]}
connect:
  - door -> saw
  - {from: saw, to: drill, by: cart}
  - {from: drill, to: saw, by: cart}
