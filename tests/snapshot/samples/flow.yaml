# The kernel, scripts and item flow, for crafted snapshots.
sluice: 1
variables: {seen: 0, recent: [1, [2, "three"]]}
profiles:
  staff: {steps: [[0, 2], [9, 1]], repeat: 14}
run: {until: 60, warmup: 5}
elements:
  door: {type: source, rate: 0.8 + 0.3 * sin(now), on_create: 'item.route = [line, "far"]'}
  log: {type: source, arrivals: [{time: 3, size: 1}, {time: 33, size: 2}, {time: 34, size: 3}]}
  line: {type: queue, priority: item.id % 2, order: random, patience: 9}
  press: {type: server, capacity: staff, time: 'uniform(1, 4)', route: round_robin}
  oven: {type: delay, time: 6, on_message: 'seen += msg[0]'}
  done: {type: sink, split_by: item.id % 2, on_enter: 'record("age", item.age); message(oven, 1, delay = 5, pausable = true)'}
connect: [door -> line -> press -> oven -> done, press -> done, log -> line]
actions:
  - {at: 30, do: 'stop(oven, "cleaning")'}
  - {at: 34, do: resume(oven)}
watch: [line.content, press.state]
