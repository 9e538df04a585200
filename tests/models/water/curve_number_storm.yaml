# CN 80 retains 63.5 mm, so 100 mm give 87.3^2 / 150.8. The peak of 484 A Q / Tp is 0.2083 A Q / Tp in metric units.
# The second storm starts afresh.
# expect basin.balance.outflow = 101.078116711
# expect basin.peak = 35.09 within 0.1
# expect basin.peak_time = 3 within 0.11
sluice: 1
time_unit: h
run: {until: 80}
elements:
  sky: {type: stepper, step: 0.1, outputs: {rain: {kind: total}}, on_step: "send(rain, 100 if now % 50 == 0 else 0)"}
  basin: {type: curve_number, step: 0.1, area: 10, cn: 80, lag: 2.95}
connect: [sky -> basin]
