# expect failure "at time 2" ping pong
sluice: 1
elements:
  ping: {type: sink, on_message: 'message(pong, delay = 0)'}
  pong: {type: sink, on_message: 'message(ping, delay = 0)'}
actions:
  - {at: 2, do: message(ping)}
