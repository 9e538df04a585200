# A step of 10, from the arrivals alone, would keep each item on the belt for 10.
# expect belt.stay.mean = 2.5
sluice: 1
run: {until: 100, dt: auto}
elements:
  door: {type: source, interarrival: 10}
  belt: {type: conveyor, length: 5, speed: 2}
  done: {type: sink}
connect:
  - door -> belt -> done
