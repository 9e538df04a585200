# Tallies split by a key or picked by name, and outputs that read results.
# expect size[red].mean = 2
# expect size.count = 3
# expect big.count = 1
# expect unused.count = 0
# expect red_share = 0.4
# expect green = 0
# expect jammed = 0
# expect longest = 6
sluice: 1
variables: {made: 0}
elements:
  door:
    type: source
    arrivals:
      - {time: 0, colour: red, size: 1}
      - {time: 10, colour: blue, size: 6}
      - {time: 20, colour: red, size: 3}
    on_create: made += 1
  desk: {type: server, time: item.size}
  done:
    type: sink
    on_enter: |
      record("size", item.size, by = item.colour)
      record("big" if item.size > 5 else "small", 1)
      if made > 99 { record("unused", 1); stop(desk, "jam") }
connect:
  - door -> desk -> done
outputs:
  red_share: size["red"].sum / size.sum
  green: size[green].count
  jammed: desk.state.jam
  longest: desk.stay.max * made.final / made
