# Robertson's reactions, against the values that stiff solvers agree on, and a fast decay toward cos(t).
# expect mix.a.final = 0.7158270687 within 1e-8
# expect mix.b.final = 9.185534765e-6 within 1e-12
# expect mix.c.final = 0.2841637457 within 1e-8
# expect follower.x.final = -0.6669373165 within 1e-8
# expect instant.x.final = 2
sluice: 1
run: {until: 40}
elements:
  mix:
    type: aggregate
    state: {a: 1, b: 0, c: 0}
    rates: {a: -0.04 * a + 1e4 * b * c, b: 0.04 * a - 1e4 * b * c - 3e7 * b^2, c: 3e7 * b^2}
  follower: {type: aggregate, state: {x: 0}, rates: {x: 1e6 * (cos(now) - x)}}
  instant: {type: aggregate, state: {x: 0}, rates: {x: 1e13 * (2 - x)}}
