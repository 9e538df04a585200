# The observed are 1 3 5 7 at first. A line through 0 2 4 6 8 has those means, and the meter has those totals.
# expect of_means.pairs = 4
# expect of_means.rmse = 0
# expect of_instants.pairs = 4
# expect of_instants.rmse = 0
sluice: 1
run: {until: 4}
elements:
  table: {type: series, file: gauge.csv, columns: {means: {column: level, kind: mean}, instants: level}}
  line: {type: stepper, step: 1, outputs: [y], on_step: "send(y, 2 * now)"}
  meter: {type: stepper, step: 1, outputs: {y: {kind: total}}, on_step: "send(y, 2 * now + 1)"}
  of_means: {type: score}
  of_instants: {type: score}
connect:
  - {from: line, to: of_means.simulated, interpolate: linear}
  - table.means -> of_means.observed
  - meter -> of_instants.simulated
  - table.instants -> of_instants.observed
