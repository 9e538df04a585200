# Stopped from 1 to 4. A signal still arrives, but the rule waits.
# expect times full = 4
# expect tank.level.final = 2
# expect wave.x.final = 0.1411200081 within 1e-9
sluice: 1
run: {until: 6}
elements:
  bucket: {type: pulse, times: [2], value: 10}
  tank:
    type: aggregate
    state: {level: 0}
    rates: {level: 1}
    on_input: level += value
    rules: [{when: level >= 5, do: 'level = 0; record("full", 1)'}]
  wave: {type: aggregate, state: {x: 0}, closed_form: {x: sin(elapsed)}}
connect: [bucket -> tank]
actions:
  - {at: 1, do: stop(tank); stop(wave)}
  - {at: 4, do: resume(tank); resume(wave)}
