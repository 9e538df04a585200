# Each integrates something else: a profile, a variable, a queue's content, and functions of time.
# expect sums.by_profile.final = 22
# expect sums.by_variable.final = 24
# expect sums.by_content.final = 17
# expect sums.by_stairs.final = 45
# expect sums.by_shift.final = 4
# expect waves.wave.final = 1.8390715291 within 1e-8
# expect waves.mixed.final = 119 within 1e-7
sluice: 1
run: {until: 10}
variables: {gain: 1}
profiles:
  load: {steps: [[0, 1], [2, 4]], repeat: 4}
elements:
  door: {type: source, times: [1, 2]}
  line: {type: queue}
  done: {type: sink, accept: now > 100}
  sums:
    type: aggregate
    state: {by_profile: 0, by_variable: 0, by_content: 0, by_stairs: 0, by_shift: 0}
    rates:
      by_profile: load
      by_variable: gain
      by_content: line.content
      by_stairs: floor(now)
      by_shift: 1 if now % 3 < 1 else 0
  waves:
    type: aggregate
    state: {wave: 0, mixed: 0}
    rates: {wave: sin(now), mixed: load * now + (gain > 1) * 9 / 7}
connect: [door -> line -> done]
actions: [{at: 3, do: gain = 3}]
