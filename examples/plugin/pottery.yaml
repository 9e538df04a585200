sluice: 1
name: Pottery
time_unit: min
plugins: [kilns]
run: {until: 10 h}
elements:
  wheel: {type: source, interarrival: 20}
  shelf: {type: queue}
  kiln:  {type: kilns.kiln, load: 6, time: 90}
  shop:  {type: sink}
connect:
  - wheel -> shelf -> kiln -> shop
