# expect error gauge.csv:6 "goes backward"
sluice: 1
run: {until: 1}
elements:
  table: {type: series, file: gauge.csv, time: level, columns: [rain]}
