# expect early.n.final = 6
# expect seen.count = 6
# expect seen.max = 5
sluice: 1
run: {stop_when: reader.y >= 25}
elements:
  early: {type: stepper, step: 1, outputs: [y], state: {n: 0}, on_step: 'n += 1; record("seen", now); send(y, now)'}
  reader: {type: stepper, step: 1, inputs: {x: {ahead: 20}}, outputs: [y], on_step: "send(y, x)"}
connect: [early -> reader]
