# expect done.entered = 5
# expect ended = 10
# expect twice = 20
# expect start.final = 101
sluice: 1
variables: {start: 1}
on_reset: start += 100
run: {stop_when: done.entered >= 5, replications: 3}
elements:
  door: {type: source, interarrival: 2}
  done: {type: sink}
connect: [door -> done]
outputs:
  ended: now
  twice: 2 * ended
