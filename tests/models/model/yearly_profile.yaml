# From 1 January, 1 March is day 59 in 2023 and day 60 in the leap year 2024; 1 October is day 273 and day 274.
# expect times level = 0 59 273 425 639
# expect values level = 4 9 4 9 4
sluice: 1
time_unit: d
profiles:
  level: {yearly: {mar 1: 9, 1 October: 4}}
run: {start: 2023-01-01, until: 2025-01-01}
elements:
  done: {type: sink}
watch: [level]
