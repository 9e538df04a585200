# Red and blue each keep a place; green takes the one unused longest, so red needs a setup again.
# expect times out = 1 3 5 7 14 16 23
sluice: 1
elements:
  door:
    type: source
    arrivals:
      - {time: 0, paint: red}
      - {time: 2, paint: blue}
      - {time: 4, paint: red}
      - {time: 6, paint: blue}
      - {time: 8, paint: green}
      - {time: 15, paint: blue}
      - {time: 17, paint: red}
  booth: {type: server, capacity: 2, time: 1, setup_by: item.paint, setup: 5}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> booth -> done]
