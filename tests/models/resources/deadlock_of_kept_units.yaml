# Each holds what the other wants. Arrivals go on, and the time reported is when it began.
# expect failure deadlock "at time 2" "second_a waits for y" "y is held in first_b"
sluice: 1
run: {until: 50}
elements:
  x: {type: resource}
  y: {type: resource}
  a: {type: source, interarrival: 1}
  b: {type: source, interarrival: 1}
  first_a: {type: server, time: 1, needs: {x: {keep: true}}}
  second_a: {type: server, time: 1, needs: {y: 1}}
  first_b: {type: server, time: 1, needs: {y: {keep: true}}}
  second_b: {type: server, time: 1, needs: {x: 1}}
  done: {type: sink}
connect: [a -> first_a -> second_a -> done, b -> first_b -> second_b -> done]
