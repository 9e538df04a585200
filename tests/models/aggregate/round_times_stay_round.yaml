# 0.7 * 3 is a little under 2.1 in floating point. The rule and the valve must still act at 3, which is the end.
# expect times full = 3 within 0
# expect done.entered = 1
sluice: 1
run: {until: 3}
elements:
  tank: {type: aggregate, state: {level: 0}, rates: {level: 0.7}}
  twin: {type: aggregate, state: {level: 0}, rates: {level: 0.7}, rules: [{when: level >= 2.1, edge: true, do: 'record("full", 1)'}]}
  door: {type: source, times: [0]}
  done: {type: sink, accept: tank.level >= 2.1}
connect: [door -> done]
