# The data starts before the run. A yearly profile keeps its date.
# expect values seen = 2 3 104
sluice: 1
time_unit: h
profiles: {spring: {yearly: {jan 1: 0, mar 1: 100}}}
run: {start: 2024-02-28, until: 2024-03-02}
elements:
  table: {type: series, file: days.csv, time: date, columns: {rain: {kind: total, unit: mm/d}}}
  reader: {type: stepper, step: 1 d, inputs: {x: {unit: mm}}, on_step: 'record("seen", x + spring)'}
connect: [table -> reader]
