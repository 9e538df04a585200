# M/G/1 at a load of 0.7.
sluice: 1
run: {until: 1e7, replications: 1}
elements:
  jobs: {type: source, rate: 0.7}
  line: {type: queue}
  desk: {type: server, time: "uniform(0, 2)"}
  done: {type: sink}
connect: [jobs -> line -> desk -> done]
