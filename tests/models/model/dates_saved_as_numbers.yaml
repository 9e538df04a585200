# A spreadsheet's day numbers must not pass for minutes since the start.
# expect error day_numbers.csv:2:1 "look like dates" date_order
sluice: 1
time_unit: min
run: {start: 2024-03-15}
elements:
  door: {type: source, arrivals: day_numbers.csv}
  done: {type: sink}
connect: [door -> done]
