# expect error "drawing must never change a result" "a random draw" "an assignment" "belongs in `on_draw`"
sluice: 1
variables: {frames: 0}
elements:
  a: {type: queue, on_draw: 'draw_box([0, 0], [1, 1, uniform(0, 1)])'}
  b: {type: queue, on_draw: frames += 1, on_reset: 'draw_color("red")'}
