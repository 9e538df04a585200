# The batch has the first item's attributes and the oldest one's age.
# expect times size = 3 9
# expect values size = 3 2
# expect values weight = 6 9
# expect values age = 3 5
# expect box.entered = 5
# expect box.exited = 2
# expect box.wait.mean = 2.6
sluice: 1
elements:
  door:
    type: source
    arrivals: [{time: 0, kg: 1}, {time: 2, kg: 2}, {time: 3, kg: 3}, {time: 4, kg: 4}, {time: 5, kg: 5}]
  box: {type: batch, size: 3, timeout: 5, totals: {weight: item.kg}}
  done:
    type: sink
    on_enter: record("size", item.batch_size); record("weight", item.weight); record("age", item.age)
connect: [door -> box -> done]
