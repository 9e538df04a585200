# x = sin(t) touches 1 without passing it, and misses 1.000001. It is above 0.99999 for only 0.009.
# expect times touch = 1.570796327 7.853981634 within 1e-6
# expect times brief = 1.566324187 7.849509494 within 1e-6
# expect passed.count = 0
# expect times apex = 2 within 1e-7
# expect spring.x.max = 1 within 1e-8
# expect spring.x.min = -1 within 1e-8
# expect spring.x.mean = 0.1839071529 within 1e-8
sluice: 1
run: {until: 10}
elements:
  spring:
    type: aggregate
    state: {x: 0, v: 1}
    rates: {x: v, v: -x}
    rules:
      - {when: x >= 1, edge: true, do: 'record("touch", 1)'}
      - {when: x >= 0.99999, edge: true, do: 'record("brief", 1)'}
      - {when: x >= 1.000001, edge: true, do: 'record("passed", 1)'}
  stone:
    type: aggregate
    state: {h: 0, v: 19.62}
    rates: {h: v, v: -9.81}
    rules:
      - {when: h >= 19.62, edge: true, do: 'record("apex", 1)'}
      - {when: h >= 19.6200000001, edge: true, do: 'record("passed", 1)'}
