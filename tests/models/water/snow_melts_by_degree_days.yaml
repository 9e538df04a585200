# expect values hill.flow = 0 0 16 16 14 10
# expect values hill.pack = 0 10 20 14 8 4
sluice: 1
time_unit: d
run: {until: 6}
elements:
  sky:
    type: stepper
    step: 1
    outputs: {rain: {kind: total}, air: {unit: K}}
    on_step: send(rain, 10); send(air, 273.15 + [-5, -1, 2, 2, 4 / 3, 0][now])
  hill: {type: snow, step: 1, snow_below: -0.5}
connect: [sky.rain -> hill.rain, sky.air -> hill.temperature]
watch: [hill.flow, hill.pack]
