# A record at each sample and at each jump, and none for the solver's steps.
# expect times cup.heat = 0 1 1.5 2 3
# expect values cup.heat = 1 0.3678794412 1 0.6065306597 0.2231301601 within 1e-8
# expect cup.heat@2 = 0.6065306597 within 1e-8
sluice: 1
run: {until: 3}
elements:
  cup: {type: aggregate, state: {heat: 1}, rates: {heat: -heat}}
actions: [{at: 1.5, do: cup.heat = 1}]
watch: [{value: cup.heat, every: 1}]
