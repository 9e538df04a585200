# Only `inf` itself can end the arrivals, not a name that starts with it.
# expect error "never end" "'door' goes on for ever"
sluice: 1
parameters: {inflow: 2}
elements:
  door: {type: source, interarrival: exponential(1 / inflow)}
  done: {type: sink}
connect:
  - door -> done
