# Rooms that have nothing to do with one another. Each switches about 0.6 times a time unit.
sluice: 1
parameters: {rooms: 100}
variables: {switches: 0}
run: {until: 10, replications: 1}
elements:
  room:
    type: aggregate
    count: rooms
    state: {heat: "uniform(18, 22)", heater: bernoulli(0.4)}
    rates: {heat: 5 * heater - 0.1 * heat}
    rules:
      - {when: not heater and heat <= 18, do: heater = 1; switches += 1}
      - {when: heater and heat >= 22, do: heater = 0; switches += 1}
