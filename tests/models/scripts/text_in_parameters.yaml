# Words in quotes are text, even one that also names an element; a quoted expression is still an expression.
# expect found = 3
# expect count = 6
sluice: 1
parameters:
  n: 2
  kinds: ["done", "big one", "red", "max(n, 6)"]
  wanted: "red"
elements:
  done: {type: sink}
outputs:
  found: index_of(kinds, wanted) + contains(kinds, "big one") + index_of(kinds, "done")
  count: kinds[3]
