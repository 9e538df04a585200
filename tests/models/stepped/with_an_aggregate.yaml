# The pump fills the tank. The other stepper waits until 1.25, and reads the level as it is then.
# expect values pump.q = 2 2 0 0
# expect values late = 2.5 2.5 4 4 within 1e-6
sluice: 1
run: {until: 3}
elements:
  tank: {type: aggregate, state: {h: 0}, rates: {h: pump.q}}
  pump: {type: stepper, step: 1, outputs: {q: {initial: 1}}, on_step: "send(q, 2 if tank.h < 3 else 0)"}
  late: {type: stepper, step: 1, ready: tank.h >= 2.5, on_step: 'record("late", tank.h)'}
watch: [pump.q]
