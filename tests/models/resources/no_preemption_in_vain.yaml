# The urgent job could get only one of its two units by force, so nobody is interrupted until it can get both.
# expect times out = 5 6 11
sluice: 1
elements:
  crew: {type: resource, capacity: 2, preempt: resume}
  door:
    type: source
    arrivals:
      - {time: 0, rank: 9, units: 1, work: 5}
      - {time: 0, rank: 0, units: 1, work: 10}
      - {time: 1, rank: 1, units: 2, work: 1}
  bay: {type: server, capacity: inf, time: item.work, priority: item.rank, needs: {crew: item.units}}
  done: {type: sink, on_enter: 'record("out", 1)'}
connect: [door -> bay -> done]
