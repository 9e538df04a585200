# Each item keeps the unit that the other needs. Arrivals go on, and the condition for stopping never comes.
# expect failure "at time 2" deadlock "first is held in" "second is held in"
sluice: 1
run: {stop_when: done.entered >= 10}
elements:
  first: {type: resource}
  second: {type: resource}
  left: {type: source, interarrival: 1, when_blocked: drop}
  right: {type: source, interarrival: 1, when_blocked: drop}
  take_first: {type: server, time: 1, needs: {first: {keep: true}}}
  use_second: {type: server, time: 1, needs: {second: 1}}
  take_second: {type: server, time: 1, needs: {second: {keep: true}}}
  use_first: {type: server, time: 1, needs: {first: 1}}
  done: {type: sink}
connect:
  - left -> take_first -> use_second -> done
  - right -> take_second -> use_first -> done
