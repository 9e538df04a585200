# The one tote goes round, with two parts each time.
# expect times out = 3 3 6 6
# expect totes.content.final = 0
# expect pack.content.final = 1
sluice: 1
elements:
  totes: {type: queue, initial: 1}
  parts: {type: source, times: [0, 0, 0, 0]}
  pack: {type: combine, recipe: {part: 2}, container: true}
  ride: {type: delay, time: 3}
  unpack: {type: split}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [totes -> pack -> ride -> unpack -> done, parts -> pack.part, unpack.original -> totes]
