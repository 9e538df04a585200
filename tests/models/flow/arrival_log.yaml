# expect times in = 30 45 1440
# expect values in = 7.5 2 4
# expect done.flow_time[Walk-in].count = 2
sluice: 1
time_unit: min
run: {start: 2024-03-13 08:00}
elements:
  door: {type: source, arrivals: arrival_log.csv, time_column: arrived, on_create: 'record("in", item.work_min)'}
  done: {type: sink, split_by: item.kind}
connect:
  - door -> done
