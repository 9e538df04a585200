# Totals are shared out by overlap, and become means by their units.
# expect values pairs = 4 8 6.5
# expect values litres = 1000 3000 5000 3000
# expect values average = 1.5 4.5
sluice: 1
time_unit: h
run: {until: 4.5}
elements:
  meter:
    type: stepper
    step: 1
    outputs: {water: {kind: total, unit: m3}, depth: ~}
    on_step: send(water, [1, 3, 5, 3, 0][now]); send(depth, 1.5 * now)
  slow: {type: stepper, step: 1.5, inputs: {x: {kind: total, over: 2}}, on_step: 'if now < 1 { record("pairs", x) }'}
  late: {type: stepper, step: 2, inputs: {x: {kind: total, over: 2, ahead: 1}}, on_step: 'if now < 1 { record("pairs", x) }'}
  later: {type: stepper, step: 2.5, inputs: {x: {kind: total, over: 1.5, ahead: 1.75}}, on_step: 'record("pairs", x)'}
  rate: {type: stepper, step: 1, inputs: {x: {kind: mean, unit: l/h}}, on_step: 'record("litres", x)'}
  mean: {type: stepper, step: 2, inputs: {x: {kind: mean}}, on_step: 'record("average", x)'}
connect:
  - {from: meter.water, to: [slow, late, later, rate]}
  - {from: meter.depth, to: mean, interpolate: linear}
