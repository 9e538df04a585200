# The feed, t, passes the drain of 3 at time 3. The level is then (t - 3)^2 / 2.
# expect tank.level.final = 2 within 1e-7
# expect tank.level.min = 0 within 1e-9
sluice: 1
run: {until: 5}
elements:
  tank: {type: aggregate, state: {level: 1}, rates: {level: now - (3 if level > 0 else 0)}}
