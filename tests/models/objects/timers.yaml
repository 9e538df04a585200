# Setting a timer again replaces it, a stop shifts it, and a cancelled one never goes off.
# expect times ping = 7
# expect times pong = 9
# expect values left = 3
sluice: 1
elements:
  box:
    type: queue
    on_reset: set_timer("ping", 3); set_timer("never", 20)
    on_timer: |
      if timer == "ping" { record("ping", 1); set_timer("pong", 2); cancel_timer("never") } else { record("pong", 1) }
actions:
  - {at: 1, do: 'set_timer("ping", 4, on = box)'}
  - {at: 2, do: stop(box)}
  - {at: 3, do: 'record("left", time_left("ping", on = box))'}
  - {at: 4, do: resume(box)}
