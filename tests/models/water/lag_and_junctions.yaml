# expect values late.outflow = 0 0 5 15 25
# expect values both.outflow = 0 10 25 45 65
# expect values weir.diverted = 0 0 7.5 15 15
# expect values weir.outflow = 0 10 17.5 30 50
# expect weir.balance.loss = 108000
sluice: 1
time_unit: h
run: {until: 4}
elements:
  spring: {type: stepper, step: 1, outputs: {q: {unit: m3/s}, l: {unit: l/s}}, on_step: "send(q, 10 * now); send(l, 1e4 * now)"}
  late: {type: lag, step: 1, lag: 90 min}
  both: {type: confluence, step: 1}
  weir: {type: diversion, step: 1, threshold: 10, share: 0.5, capacity: 15}
connect: [spring.q -> late -> both, spring.l -> both -> weir]
watch: [late.outflow, both.outflow, weir.diverted, weir.outflow]
