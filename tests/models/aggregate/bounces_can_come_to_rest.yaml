# expect ball.h.final = 0 within 0
# expect ball.h.min = 0 within 0
# expect times rest = 3 within 1e-5
sluice: 1
run: {until: 5}
elements:
  ball:
    type: aggregate
    state: {h: 5, v: 0, g: 10}
    rates: {h: v, v: -g}
    rules:
      - {when: h <= 0 and v < 0 and v > -1e-5, do: 'v = 0; g = 0; record("rest", 1)'}
      - {when: h <= 0 and v < 0, do: v = -v / 2}
