# expect values whole = 6 16
# expect values part = 51 53.5
# expect values one = 200 200
# expect values grid.wind.v[1][0] = 40 40
sluice: 1
run: {until: 1}
elements:
  grid:
    type: stepper
    step: 1
    outputs: {wind: {shape: [2, 3], fields: [u, v], unit: m/s}}
    state: {u: [1, 2, 3, 4, 5, 6]}
    on_step: |
      send(wind, [u, [[10, 20, 30], [40, 50, 60]]])
      u[5] += 10
  all: {type: stepper, step: 1, inputs: {w: {shape: [2, 3], fields: [v, u]}}, on_step: 'record("whole", w.u[1][2])'}
  some: {type: stepper, step: 1, inputs: {w: {shape: 2, fields: [east, v]}}, on_step: 'record("part", w.v[0] + w.east[1] - 0.5)'}
  point: {type: stepper, step: 1, inputs: {w: {unit: cm/s}}, on_step: 'record("one", w)'}
connect:
  - grid -> all
  - {from: grid, to: some, cells: [4, {5: 0.25, 0: 0}], fields: {east: u}}
  - {from: grid, to: point, cells: 1, fields: u}
watch: [grid.wind]
