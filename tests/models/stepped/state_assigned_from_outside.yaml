# expect values counter.y = 1 2 13 14
# expect last = 14
sluice: 1
run: {until: 3}
elements:
  counter: {type: stepper, step: 1, outputs: [y], state: {n: 0}, on_step: "n += 1; send(y, n)"}
actions:
  - {at: 1.5, do: counter.n += 10}
watch: [counter.y]
outputs: {last: counter.n}
