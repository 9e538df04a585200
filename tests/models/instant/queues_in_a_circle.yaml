# expect failure "at time 2" left right
sluice: 1
run: {until: 5}
elements:
  door: {type: source, times: [2]}
  left: {type: queue}
  right: {type: queue}
connect:
  - door -> left -> right -> left
