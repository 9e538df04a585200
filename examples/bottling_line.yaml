# A bottling line that draws from a tank, which a pump refills whenever it runs low.
#
#   (pump) ~> tank
#              :
#   empties -> filler -> crates
#
# The filler could do 20 bottles a minute, but the pump gives only enough for 16.
# Would a larger pump help?  sluice run bottling_line.yaml --set pump_rate=18
sluice: 1
name: Bottling line
time_unit: min

parameters:
  pump_rate: 12                 # litres a minute
  bottle: 0.75                  # litres

run:
  until: 8 h
  warmup: 1 h

elements:
  tank:
    type: aggregate
    state: {level: 100, pumping: 0}
    rates: {level: pump_rate * pumping}
    rules:
      - {when: not pumping and level <= 20, do: pumping = 1}
      - {when: pumping and level >= 100, do: pumping = 0}
  empties:
    type: source
    interarrival: 0
    when_blocked: pause         # an endless supply
  filler:
    type: server
    time: 3 s
    accept: tank.level >= bottle        # opens at the very instant there is enough
    on_enter: tank.level -= bottle      # a jump
  crates:
    type: sink

connect:
  - empties -> filler -> crates
