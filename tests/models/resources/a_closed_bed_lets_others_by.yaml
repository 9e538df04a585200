# The patient waits for two nurses, and holds up the visitor. At 5 the bed closes, and the visitor gets the free nurse.
# expect seen.flow_time.mean = 4
sluice: 1
profiles:
  open: {steps: [[0, 1], [5, 0]]}
run: {until: 8}
elements:
  bed: {type: resource, capacity: open}
  nurse: {type: resource, capacity: 2}
  round: {type: source, times: [0]}
  ward: {type: server, time: 20, needs: {nurse: 1}}
  patient: {type: source, times: [1]}
  admit: {type: server, time: 1, needs: {bed: {keep: true}, nurse: 2}}
  visitor: {type: source, times: [2]}
  talk: {type: server, time: 1, needs: {nurse: 1}}
  seen: {type: sink}
  done: {type: sink}
connect:
  - round -> ward -> done
  - patient -> admit -> done
  - visitor -> talk -> seen
