# expect error days.csv:13 "rows are missing"
sluice: 1
time_unit: d
run: {start: 2024-02-28, until: 2024-03-04}
elements:
  table: {type: series, file: days.csv, time: date, columns: {rain: {kind: total}}}
  reader: {type: stepper, step: 1, inputs: [x]}
connect: [table -> reader]
