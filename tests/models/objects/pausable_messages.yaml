# A plain delayed message is on time. A pausable one waits, also if it is sent during the stop.
# expect values got = 1 3 2
# expect times got = 4 7 8
# expect values from_press = 0 0 0 1
sluice: 1
elements:
  desk:
    type: queue
    on_message: |
      record("from_press", msg.sender == press)
      if len(msg) > 0 { record("got", msg[0]) }
  press: {type: queue, on_reset: 'message(desk, delay = 20)'}
actions:
  - {at: 0, do: 'message(desk, 1, delay = 4); message(desk, 2, delay = 4, pausable = true)'}
  - {at: 2, do: stop(desk)}
  - {at: 3, do: 'message(desk, 3, delay = 1, pausable = true)'}
  - {at: 6, do: resume(desk)}
