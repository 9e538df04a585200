# The junior is preferred and slower; the third job takes whoever comes free first.
# expect times out = 2 4 5
# expect senior.granted = 2
sluice: 1
elements:
  junior: {type: resource}
  senior: {type: resource}
  door: {type: source, times: [0, 0, 0]}
  bay:
    type: server
    capacity: inf
    time: 5 if item.fitter == junior else 2
    needs: {fitter: {any_of: [junior, senior]}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bay -> done]
