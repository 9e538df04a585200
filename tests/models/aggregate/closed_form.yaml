# A ball by its formulas; a decay whose constant changes at 1; and a rate that reads a closed form.
# expect times bounce = 1 2 2.5 2.75 within 1e-9
# expect decay.x.final = 0.0100518357 within 1e-9
# expect meter.total.final = 0.8110343618 within 1e-8
sluice: 1
run: {until: 2.8}
variables: {k: 1}
elements:
  ball:
    type: aggregate
    state: {h: 5, v: 0}
    closed_form: {h: h + v * elapsed - 5 * elapsed^2, v: v - 10 * elapsed}
    rules: [{when: h <= 0 and v < 0, do: 'v = -v / 2; record("bounce", v)'}]
  decay: {type: aggregate, state: {x: 1}, closed_form: {x: x * exp(-k * elapsed)}}
  meter: {type: aggregate, state: {total: 0}, rates: {total: decay.x}}
actions: [{at: 1, do: k = 2}]
