# expect error gauge.csv:6 "the data ends" "up to time 6"
sluice: 1
run: {until: 6}
elements:
  table: {type: series, file: gauge.csv, columns: [level]}
  reader: {type: stepper, step: 1, inputs: [x]}
connect: [table -> reader]
