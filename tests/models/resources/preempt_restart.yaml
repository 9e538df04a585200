# The latest started of the lowest priority gives way, starts again, and goes before the one that waits outside.
# expect values out = 5 1 2 3 4
# expect times out = 6 10 11 16 20
# expect crew.interrupted = 1
sluice: 1
elements:
  crew: {type: resource, capacity: 3, preempt: restart}
  door:
    type: source
    arrivals:
      - {time: 0, rank: 0, work: 10}
      - {time: 1, rank: 1, work: 10}
      - {time: 2, rank: 0, work: 10}
      - {time: 3, rank: 0, work: 10}
      - {time: 4, rank: 2, work: 2}
  line: {type: queue, priority: item.rank}
  bay: {type: server, capacity: inf, time: item.work, priority: item.rank, needs: {crew: 1}}
  done: {type: sink, on_enter: 'record("out", item.id)'}
connect: [door -> line -> bay -> done]
