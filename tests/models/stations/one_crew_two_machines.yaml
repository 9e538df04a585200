# The second repair waits for the crew, and the third, more urgent, goes before it.
# expect times fixed = 6 10 14
# expect values fixed = 0 2 1
sluice: 1
run: {until: 15}
elements:
  crew: {type: resource}
  unit:
    type: resource
    count: 3
    breakdowns: [{first: 2 + i, uptime: 100, repair: 4, needs: {crew: 1}, priority: i == 2}]
    on_resume: record("fixed", i)
