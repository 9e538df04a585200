# expect error MODEL:6 absent.csv
sluice: 1
elements:
  door: {type: source, times: [0]}
  desk:
    {type: server, time: 'empirical("absent.csv")'}
  done: {type: sink}
connect:
  - door -> desk -> done
