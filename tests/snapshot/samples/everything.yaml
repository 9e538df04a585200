# Every family of element, for the sample snapshots and for crafted ones. It is saved at 31.25.
sluice: 1
time_unit: min
variables: {seen: 0, recent: [1, [2, "three"]]}
profiles:
  staff: {steps: [[0, 2], [9, 1]], repeat: 14}
run: {until: 60, warmup: 5}
elements:
  door:
    type: source
    rate: 0.8 + 0.3 * sin(now)
    on_create: item.kind = choice(["red", "blue"]); item.route = [line, "far"]
  line: {type: queue, priority: item.kind == "red", order: random, patience: 9}
  crew: {type: resource, capacity: staff, preempt: resume}
  press:
    type: server
    capacity: 2
    time: uniform(1, 3)
    needs: {crew: 1}
    priority: item.id % 2
    route: round_robin
    breakdowns: [{uptime: exponential(12), repair: 2}]
  oven: {type: delay, time: 6, on_message: 'seen += msg[0]'}
  done: {type: sink, split_by: item.kind, on_enter: 'record("age", item.age); message(oven, 1, delay = 5, pausable = true)'}

  drops: {type: pulse, interarrival: exponential(2)}
  tank:
    type: aggregate
    state: {level: 1}
    rates: {level: -0.1 * level * sqrt(abs(level))}
    on_input: level += value
    rules: [{when: level >= 3, do: level = 1}]

  rain: {type: stepper, step: 2, outputs: [flow], on_step: 'send(flow, uniform(1, 5))'}
  reach: {type: muskingum, k: 3, x: 0.2, step: 2}

  fork: {type: mover, speed: 4, acceleration: 3, load_time: 0.2, capacity: 2}
  belt: {type: conveyor, length: 6, speed: 1, item_length: 1, position: [3, 2, 0]}

  parts: {type: source, rate: 2}
  bundle: {type: batch, size: 3, timeout: 4, temporary: true}
  totes: {type: queue, initial: 4}
  pack: {type: combine, recipe: {part: 2}, container: true}
  shelves: {type: rack, bays: 2, levels: 2, time: exponential(6)}
  unpack: {type: split}
  packed: {type: sink}
connect:
  - parts -> bundle -> pack.part
  - totes -> pack -> shelves -> unpack
  - {from: unpack, to: totes, when: item.id <= 4}
  - unpack -> packed
  - door -> line -> press -> oven -> done
  - press -> belt
  - {from: belt, to: done, by: fork}
  - drops.output -> tank.input
  - rain.flow -> reach.inflow
actions:
  - {at: 30, do: 'stop(oven, "cleaning")'}
  - {at: 34, do: resume(oven)}
watch: [line.content, press.state, reach.outflow]
