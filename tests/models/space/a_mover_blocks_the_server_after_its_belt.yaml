# The belt stands with no gap while the bench is full, and only the cart that waits at the belt could empty the bench.
# expect failure deadlock cart belt bench
sluice: 1
run: {until: 1000}
elements:
  cart: {type: mover, speed: 1, load_time: 1.75}
  door: {type: source, interarrival: 0, when_blocked: pause}
  belt: {type: conveyor, length: 4, speed: 1, accumulating: false}
  bench: {type: server, time: 10}
  done: {type: sink}
connect:
  - {from: door, to: belt, by: cart}
  - belt -> bench
  - {from: bench, to: done, by: cart}
