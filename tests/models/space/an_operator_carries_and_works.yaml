# He brings the item, 5, and both must be there: the other has 20 to walk. Then 2 of work, and 5 to the dock.
# expect times finished = 32
sluice: 1
elements:
  hand: {type: mover, count: 2, speed: 1, position: [25 * i, 0]}
  crew: {type: dispatcher, movers: hand}
  door: {type: source, times: [0]}
  press: {type: server, time: 2, needs: {crew: 2}, position: [5, 0]}
  done: {type: sink, position: [10, 0], on_enter: 'record("finished", 1)'}
connect:
  - {from: door, to: press, by: crew}
  - {from: press, to: done, by: crew}
