# The level passes 1 at 0.4, and the wave is over 0.999 only between two ticks of the clock. Both wait for it.
# expect times full = 0.5 1 1.5 2
# expect values full = 1.25 1.25 1.25 1.25
# expect times crest = 2
# expect wave.x.final = 0.8084964038 within 1e-8
sluice: 1
run: {until: 2.2, dt: 0.5}
elements:
  tank: {type: aggregate, state: {level: 0}, rates: {level: 2.5}, rules: [{when: level >= 1, do: 'record("full", level); level = 0'}]}
  wave: {type: aggregate, state: {x: 0}, rates: {x: cos(now)}, rules: [{when: x >= 0.999, edge: true, do: 'record("crest", 1)'}]}
