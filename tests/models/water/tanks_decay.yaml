# The top tank halves each day, giving 0.3 to the river and 0.2 below. The lower one spills half of what is above 10.
# expect values basin.flow = 35 22.5 13.75
# expect values basin.discharge = 35 22.5 13.75
sluice: 1
time_unit: d
run: {until: 3}
elements:
  sky: {type: stepper, step: 1, outputs: {rain: {kind: total}}, on_step: "send(rain, 100 if now == 0 else 0)"}
  basin:
    type: tanks
    step: 1
    area: 8640 ha
    tanks: [{outlets: [{rate: 0.3}], drain: 0.2}, {outlets: [{height: 10, rate: 0.5}]}]
connect: [sky -> basin]
watch: [basin.flow, basin.discharge]
