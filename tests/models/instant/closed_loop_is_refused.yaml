# expect error "never end" "loop that items never leave"
sluice: 1
elements:
  in: {type: source, times: [0]}
  there: {type: delay, time: 1}
  back: {type: delay, time: 1}
connect:
  - in -> there -> back -> there
