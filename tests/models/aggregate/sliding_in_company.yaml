# A row of tanks that run empty passes on its feed of 1, and the 2 that it began with. `ramp` is held on a rising
# level, `band` on the end of a chain of comparisons, and `block` sticks where friction can hold its spring.
# expect last.level.final = 22
# expect ramp.x.final = 3
# expect band.x.final = 7
# expect block.x.final = 0.5 within 1e-7
sluice: 1
run: {until: 20}
elements:
  first: {type: aggregate, state: {level: 2}, rates: {level: 1 - (3 if level > 0 else 0)}}
  middle: {type: aggregate, state: {level: 0}, rates: {level: (3 if first.level > 0 else 0) - (2 if level > 0 else 0)}}
  last: {type: aggregate, state: {level: 0}, rates: {level: 2 if middle.level > 0 else 0}}
  ramp: {type: aggregate, state: {x: 0}, rates: {x: 2 if x < 1 + now / 10 else -1}}
  band: {type: aggregate, state: {x: 0}, rates: {x: 2 if 0 <= x < 7 else -1}}
  block: {type: aggregate, state: {x: 4.5, v: 0}, rates: {x: v, v: -x - (v > 0) + (v < 0)}}
