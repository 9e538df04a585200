# expect error gauge.csv:3 "is missing" fill
sluice: 1
run: {until: 4}
elements:
  table: {type: series, file: gauge.csv, columns: {rain: {kind: total}}}
  reader: {type: stepper, step: 1, inputs: [x]}
connect: [table -> reader]
