# Two items for each full tank. The source is stopped from 3 to 5.
# expect times made = 2 2 5 5 6 6
# expect done.entered = 6
sluice: 1
run: {until: 7}
elements:
  tank: {type: aggregate, state: {level: 0}, rates: {level: 1}, rules: [{when: level >= 2, do: "level = 0; create(cans, 2)"}]}
  cans: {type: source, times: [], on_create: 'record("made", 1)'}
  done: {type: sink}
connect: [cans -> done]
actions: [{at: 3, do: stop(cans)}, {at: 5, do: resume(cans)}]
