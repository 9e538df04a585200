# expect failure "more than 1000 items" max_items
sluice: 1
run: {until: 5, max_items: 1000}
elements:
  stock: {type: source, interarrival: 0, when_blocked: pause}
  line: {type: queue}
connect:
  - stock -> line
