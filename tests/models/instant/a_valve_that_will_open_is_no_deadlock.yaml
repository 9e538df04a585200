# expect done.entered = 2
sluice: 1
elements:
  a: {type: source, times: [0]}
  b: {type: source, times: [0]}
  left: {type: server, time: 1}
  right: {type: server, time: 1}
  done: {type: sink}
connect:
  - {from: left, to: done, when: now >= 10}
  - a -> left -> right
  - b -> right -> left
