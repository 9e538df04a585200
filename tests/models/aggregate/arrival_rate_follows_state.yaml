# The integral of 100 exp(-t) up to 3.
# expect door.created near 95.02129
sluice: 1
run: {until: 3, replications: 40}
elements:
  craze: {type: aggregate, state: {buzz: 100}, rates: {buzz: -buzz}}
  door: {type: source, rate: craze.buzz}
  done: {type: sink}
connect: [door -> done]
