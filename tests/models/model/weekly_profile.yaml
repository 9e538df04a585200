# 1 March 2024 is a Friday. Lunch overrides the day shift, and Sunday's night shift runs into Monday.
# expect times staff = 0 2 3 7 60 68 70 74 75 79
# expect values staff = 3 1 3 0 2 0 3 1 3 0
sluice: 1
time_unit: h
profiles:
  staff:
    weekly:
      mon-fri 08:00-17:00: 3
      mon-fri 12:00-13:00: 1
      sun 22:00-06:00: 2
run: {start: 2024-03-01 10:00, until: 2024-03-04 20:00}
elements:
  done: {type: sink}
watch: [staff]
