# A fast state that follows a slow one, whose target switches at two levels (ARGESIM comparison 5).
sluice: 1
run: {until: 5.5}
elements:
  pair:
    type: aggregate
    state: {fast: 4.2, slow: 0.3, rising: 1}
    rates:
      fast: 2.7e6 * (slow + (0.4 if rising else -0.3) - fast)
      slow: 3.5651205 * ((5.5 if rising else 2.73) - slow)
    rules:
      - {when: rising and fast >= 5.8, do: 'rising = 0; record("event", 1)'}
      - {when: not rising and fast <= 2.5, do: 'rising = 1; record("event", 1)'}
