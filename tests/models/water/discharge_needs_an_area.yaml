# expect error "has no area"
sluice: 1
time_unit: d
run: {until: 10}
elements:
  sky: {type: stepper, step: 1, outputs: {rain: {kind: total}}, on_step: "send(rain, 1)"}
  basin: {type: curve_number, step: 1, cn: 70, lag: 1}
connect: [sky -> basin]
watch: [basin.discharge]
