# Three of ten are done at 5. The alarm takes 8 there and 1; it walks 8 back, and works the other seven.
# expect times finished = 14 29
sluice: 1
elements:
  joe:
    type: mover
    speed: 1
    on_reset: dispatch(self, work(bench, 10), call(self))
    on_message: record("finished", 1)
  bench: {type: queue, position: [2, 0]}
  alarm: {type: queue, position: [10, 0]}
actions:
  - {at: 5, do: 'dispatch(joe, work(alarm, 1), call(joe), priority = 1, preempt = true)'}
