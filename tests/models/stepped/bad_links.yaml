# expect error "a.volume cannot feed b.x" "lose volume" "a.level cannot feed b.y" "different things" "'furlongs_a_week' is not known"
sluice: 1
run: {until: 2}
elements:
  a: {type: stepper, step: 1, outputs: {volume: {kind: total}, level: {unit: m}}}
  b: {type: stepper, step: 1, inputs: {x: {kind: instant}, y: {unit: m3/s}, z: {unit: furlongs_a_week}}}
connect: [a.volume -> b.x, a.level -> b.y, a.level -> b.z]
