# 3 to the saw, 5 of work, 4 to the drill, 2 of work.
# expect times finished = 14
# expect joe.activity.work = 0.5
# expect joe.distance = 7
sluice: 1
elements:
  joe: {type: mover, kind: operator, speed: 1}
  door: {type: source, times: [0]}
  saw: {type: server, time: 5, needs: {joe: 1}, position: [3, 0]}
  drill: {type: server, time: 2, needs: {joe: 1}, position: [3, 4]}
  done: {type: sink, on_enter: 'record("finished", 1)'}
connect:
  - door -> saw -> drill -> done
