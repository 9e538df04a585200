# x = sin(t) only touches 1. The rule puts it exactly there, so the valve sees it too.
# expect done.flow_time.mean = 1.570796327 within 1e-6
sluice: 1
run: {until: 10}
elements:
  spring:
    type: aggregate
    state: {x: 0, v: 1}
    rates: {x: v, v: -x}
    rules: [{when: x >= 1, edge: true, emit: 1}]
  door: {type: source, times: [0], release: spring.x >= 1}
  done: {type: sink}
connect:
  - door -> done
