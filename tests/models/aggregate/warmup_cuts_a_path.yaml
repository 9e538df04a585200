# x = t (4 - t) is observed from 3, past its peak, to 4.
# expect arc.x.max = 3
# expect arc.x.min = 0 within 1e-12
# expect arc.x.mean = 1.666666667
sluice: 1
run: {until: 4, warmup: 3}
elements:
  arc: {type: aggregate, state: {x: 0}, rates: {x: 4 - 2 * now}}
