# The second patient asks for the bed and the nurse at 1. The first has the bed, and needs the nurse to leave it.
# expect times out = 13 26
sluice: 1
elements:
  bed: {type: resource}
  nurse: {type: resource}
  door: {type: source, times: [0, 0]}
  admit: {type: server, time: 1, needs: {bed: {keep: true}, nurse: 1}}
  rest: {type: delay, time: 10}
  discharge: {type: server, time: 2, needs: {nurse: 1}}
  home: {type: sink, on_enter: 'record("out", 1)'}
connect:
  - door -> admit -> rest -> discharge -> home
