# Parts on their way count toward the recipe, so each frame calls for just two. Each of its three trips takes 10,
# except the very first, which starts at the store.
# expect times built = 25 55 85
# expect bench.entered = 9
# expect bench.content.max = 3
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  frames: {type: source, times: [0, 0, 0]}
  wheels: {type: queue, initial: 20}
  bench: {type: combine, recipe: {wheel: 2}, position: [5, 0]}
  done: {type: sink, on_enter: 'record("built", 1)'}
connect:
  - {from: frames, to: bench, by: cart}
  - {from: wheels, to: bench.wheel, by: cart}
  - bench -> done
