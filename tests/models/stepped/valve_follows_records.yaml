# One valve follows a stamp that falls between steps; the other a row of a table.
# expect times first = 2.25
# expect times second = 3
sluice: 1
run: {until: 5}
elements:
  tide: {type: stepper, step: 10, outputs: {y: {initial: 0}}, on_step: "send(y, 1, at = 2.25)"}
  table: {type: series, file: gauge.csv, columns: [level]}
  boats: {type: source, times: [0], count: 2}
  a: {type: sink, accept: tide.y > 0, on_enter: 'record("first", 1)'}
  b: {type: sink, accept: table.level >= 7, on_enter: 'record("second", 1)'}
connect: ["boats[0] -> a", "boats[1] -> b"]
