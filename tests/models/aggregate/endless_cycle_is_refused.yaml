# expect error "never end" fridge until
sluice: 1
elements:
  fridge:
    type: aggregate
    state: {heat: 5, running: 0}
    rates: {heat: (20 - heat) / 30 - running}
    rules:
      - {when: not running and heat >= 7, do: running = 1}
      - {when: running and heat <= 3, do: running = 0}
