# Five machines that each fail at rate 1 and are mended at rate 4: on average one is down.
# expect shop.content.mean near 1
sluice: 1
run: {until: 3000, warmup: 10, replications: 10}
elements:
  failures: {type: source, rate: 5 - shop.content}
  shop: {type: delay, time: exponential(0.25)}
  done: {type: sink}
connect:
  - failures -> shop -> done
