# expect error "did you mean 'level'" "cannot use a random draw" "with `==`" "has no output 'alarm'"
# expect error "both a rate and a closed form" "cannot be the name" "does not say when its signals come"
sluice: 1
run: {until: 1}
elements:
  beat: {type: pulse}
  tank:
    type: aggregate
    state: {level: 0, heat: 0, now: 0}
    rates: {levle: 1, level: 2, heat: "uniform(0, 1)"}
    closed_form: {level: elapsed}
    rules:
      - {when: level == 3, do: level = 0}
      - {when: level > 3, emit: 1, port: alarm, edge: true}
