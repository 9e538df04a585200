# expect values got = 35.3146667215 1000 0.0864 70.0456199434 22.8244653227 50 within 1e-8
sluice: 1
run: {until: 0}
elements:
  a: {type: stepper, step: 1, outputs: {q: {unit: m3/s, initial: 1}, t: {unit: °C, initial: 10}}}
  b:
    type: stepper
    step: 1
    inputs: {p: {unit: cfs}, q: {unit: L/sec}, r: {unit: Mm3/day}, s: {unit: acre-ft/d}, u: {unit: mgd}, t: {unit: F}}
    on_step: for value in [p, q, r, s, u, t] { record("got", value) }
connect:
  - {from: a.q, to: [b.p, b.q, b.r, b.s, b.u]}
  - a.t -> b.t
