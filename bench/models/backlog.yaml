# The unfinished work of the queue in backlog_as_flow.yaml. Its mean is that queue's mean wait, 14 / 9.
sluice: 1
run: {until: 1e7, replications: 1}
elements:
  jobs: {type: pulse, rate: 0.7, value: "uniform(0, 2)"}
  desk:
    type: aggregate
    state: {work: 0, busy: 0}
    rates: {work: -busy}
    on_input: work += value; busy = 1
    rules: [{when: busy == 1 and work <= 0, do: work = 0; busy = 0}]
connect: [jobs -> desk]
