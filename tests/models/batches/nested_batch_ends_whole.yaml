# A sink ends all that is inside, which frees the cards for the next four.
# expect times out = 1 2
# expect card.granted = 8
sluice: 1
elements:
  card: {type: resource, capacity: 4}
  store: {type: queue, initial: 8}
  tag: {type: server, time: 0, needs: {card: {keep: true}}}
  box: {type: batch, size: 2, temporary: true}
  crate: {type: batch, size: 2, temporary: true}
  ship: {type: delay, time: 1}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [store -> tag -> box -> crate -> ship -> done]
