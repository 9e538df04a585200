# The item's hook makes it impossible to tell at load, so the run names what keeps it going.
# expect failure "never ends" oven
sluice: 1
elements:
  oven:
    type: aggregate
    state: {heat: 0, burner: 1}
    rates: {heat: 10 * burner - heat}
    rules:
      - {when: burner and heat >= 8, do: burner = 0}
      - {when: not burner and heat <= 2, do: burner = 1}
  door: {type: source, times: [1], release: oven.heat > 5}
  done: {type: sink, on_enter: oven.heat -= 1}
connect:
  - door -> done
