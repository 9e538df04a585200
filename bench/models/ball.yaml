# Twenty bounces of a ball that keeps nine tenths of its speed.
sluice: 1
run: {until: 23.8}
elements:
  ball:
    type: aggregate
    state: {height: 10, speed: 0}
    rates: {height: speed, speed: -9.81}
    rules:
      - {when: height <= 0 and speed < 0, do: 'speed *= -0.9; record("event", 1)'}
