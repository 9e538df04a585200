# The card comes back by name after the wash, and the pallet at the sink.
# expect times loaded = 0 3 8
sluice: 1
elements:
  card: {type: resource}
  pallet: {type: resource, capacity: 2}
  door: {type: source, times: [0, 0, 0]}
  load:
    type: server
    time: 1
    needs: {card: {keep: true}, pallet: {keep: true}}
    on_enter: record("loaded", 1)
  wash: {type: delay, time: 2, on_exit: give_back(card)}
  dry: {type: delay, time: 5}
  done: {type: sink}
connect: [door -> load -> wash -> dry -> done]
