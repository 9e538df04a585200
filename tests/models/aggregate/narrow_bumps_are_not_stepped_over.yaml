# expect bell.x.final = 0.1772453851 within 1e-8
# expect tent.x.final = 1 within 1e-7
# expect table.x.final = 2 within 1e-7
sluice: 1
run: {until: 1000}
elements:
  bell: {type: aggregate, state: {x: 0}, rates: {x: exp(-((now - 600) / 0.1)^2)}}
  tent: {type: aggregate, state: {x: 0}, rates: {x: "max(0, 1 - abs(now - 700))"}}
  table:
    type: aggregate
    state: {x: 0}
    rates: {x: 'lookup([[0, 0], [800, 0], [801, 2], [802, 0]], now, between = "linear")'}
