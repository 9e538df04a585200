# Three catchments feed a dam whose gate reads a forecast, and barges queue at a lock that closes in high water.
#
#          +-> pack -> hills (1 d) -> gorge (3 h) -+
#   sky ---+-> farms (6 h) ------------------------+-> meeting -> dam -> river . . . closes the lock
#          +-> woods (1 h) ------------------------+              | ^
#          +-> forecaster (12 h) ------------------------------> gate (6 h)      barges -> berth -> lock -> port
#
# The model makes its own weather. Try --set foresight=0, with which the gate ignores the forecast.
sluice: 1
name: River, dam and lock
time_unit: h
parameters:
  foresight: 1       # how far the gate trusts the forecast
  normal_level: 124  # m
  high_water: 160    # m3/s; above this the lock is closed
run: {start: 2030-10-01, until: 2032-11-01, warmup: 31 d}
elements:
  sky:
    type: stepper
    step: 1 h
    outputs:
      rain: {kind: total, unit: mm}
      pet: {kind: total, unit: mm}
      warmth: {kind: mean, unit: degC}
    state: {storm: 0}   # its strength, in mm/h
    on_step: |
      if storm == 0 {
        if bernoulli(1 / 130) { storm = exponential(0.9) }
      } else if bernoulli(1 / 20) { storm = 0 }
      let summer = cos(2 * pi * (now - 2031-07-20) / 365.25 d)
      send(rain, storm * uniform(0, 2))
      send(pet, (1.9 + 1.6 * summer) / 24)
      send(warmth, 7 + 9 * summer)

  pack: {type: snow, step: 1 d}
  hills: {type: gr4j, area: 900, x1: 250, x2: 0, x3: 70, x4: 1.8 d}
  gorge: {type: muskingum, step: 3 h, k: 9 h, x: 0.15}
  farms:
    type: tanks
    area: 500
    step: 6 h
    tanks:
      - {outlets: [{height: 15, rate: 0.2}, {height: 40, rate: 0.3}], drain: 0.2}
      - {outlets: [{height: 10, rate: 0.05}], drain: 0.01, initial: 20}
  woods: {type: storage_function, area: 250, step: 1 h, k: 25, p: 0.6, lag: 2 h, first_ratio: 0.5}
  meeting: {type: confluence, step: 1 h}

  dam:
    type: reservoir
    step: 1 h
    initial_level: normal_level
    curve:
      file: data/dam_curve.csv
      level: {column: level_m, unit: m}
      storage: {column: storage_hm3, unit: hm3}
      outflow: {column: outlet_m3s, unit: m3/s}
      spill: {column: spillway_m3s}
  river: {type: muskingum_cunge, step: 1 h, length: 30 km, width: 60, slope: 0.0008, reference_flow: 120}

  # Each issue replaces the last one's records, and is less sure of later days.
  forecaster:
    type: stepper
    step: 12 h
    inputs:
      today: {kind: total, over: 1 d}
      tomorrow: {kind: total, over: 1 d, ahead: 1 d}
      after: {kind: total, over: 1 d, ahead: 2 d}
    outputs: {rain: {kind: total, unit: mm}}
    on_step: |
      send(rain, today * lognormal(1, 0.2), at = now)
      send(rain, tomorrow * lognormal(1, 0.4), at = now + 1 d)
      send(rain, after * lognormal(1, 0.6), at = now + 2 d)
      send(rain, 0, at = now + 3 d)   # ends the third day

  # It decides six hours ahead, and draws the lake down before heavy rain.
  gate:
    type: stepper
    step: 6 h
    timing: forecast
    inputs:
      level: {unit: m}
      rain: {kind: total, unit: mm, over: 60 h}
    outputs: {release: {unit: m3/s, initial: 20}}
    on_step: |
      let target = normal_level - foresight * min(rain / 8, 8)
      send(release, max(8, min(25 + 40 * (level - target), 0.9 * high_water)) if level > 105 else 0)

  barges: {type: source, interarrival: exponential(1.5 h)}
  berth: {type: queue}
  lock: {type: server, time: "triangular(25 min, 35 min, 55 min)", accept: river.outflow <= high_water}
  port: {type: sink}
connect:
  - sky.rain -> pack.rain
  - sky.warmth -> pack.temperature
  - pack.flow -> hills.rain
  - {from: sky.pet, to: [hills.pet, farms.pet]}
  - {from: sky.rain, to: [farms.rain, woods.rain, forecaster.today, forecaster.tomorrow, forecaster.after]}
  - hills.discharge -> gorge
  - {from: [gorge, farms.discharge, woods.discharge], to: meeting}
  - meeting -> dam -> river
  - forecaster.rain -> gate.rain
  - dam.level -> gate.level
  - gate.release -> dam.release
  - barges -> berth -> lock -> port
watch: [dam.level, river.outflow]
outputs:
  flood_peak: river.peak
  longest_wait: berth.stay.max
