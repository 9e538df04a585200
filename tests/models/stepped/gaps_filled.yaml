# expect values table.a = 2 4 6 8 1
# expect values table.b = 2 2 2 8 1
# expect values table.c = 2 0 0 8 1
sluice: 1
run: {until: 4}
elements:
  table:
    type: series
    file: gauge.csv
    columns:
      a: {column: rain, missing: -999, fill: linear}
      b: {column: rain, missing: -999, fill: hold}
      c: {column: rain, missing: [-99, -999], fill: 0}
watch: [table.a, table.b, table.c]
