# expect failure "at time 5" gauge.csv:6 "the data ends"
sluice: 1
run: {stop_when: now > 100}
elements:
  table: {type: series, file: gauge.csv, columns: [level]}
  reader: {type: stepper, step: 1, inputs: [x]}
connect: [table -> reader]
