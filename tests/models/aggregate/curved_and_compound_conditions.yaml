# A point crosses a disc along y = 0.6; another condition holds for just one instant.
# expect times disc = 2.2 within 1e-9
# expect times instant = 4
# expect times window = 5.5
# expect times either = 0 7
# expect times shift = 2 6
sluice: 1
run: {until: 8}
elements:
  point:
    type: aggregate
    state: {x: -3, y: 0.6}
    rates: {x: 1}
    rules:
      - {when: x^2 + y^2 <= 1, edge: true, do: 'record("disc", x)'}
      - {when: x >= 1 and x <= 1, edge: true, do: 'record("instant", x)'}
      - {when: 2.5 <= x <= 2.5001, edge: true, do: 'record("window", x)'}
      - {when: x < -2 or not (x / 2 < 2), edge: true, do: 'record("either", x)'}
      - {when: now % 4 >= 2, edge: true, do: 'record("shift", x)'}
