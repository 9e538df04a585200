# Ingots queue for a furnace, and each stays in until it is hot enough to roll.
#
#   caster -> yard -> furnace -> mill
#                        :
#                      ingot (its temperature)
#
# No time is given for the furnace: it follows from Newton's law of heating.
# What would a hotter furnace save?  sluice run furnace.yaml --set furnace_heat=1300
sluice: 1
name: Furnace
time_unit: h

parameters:
  furnace_heat: 1200            # degrees Celsius
  rolling_heat: 1000
  lag: 0.4                      # hours in which an ingot closes 63% of its gap to the furnace

run:
  until: 300
  warmup: 20

elements:
  caster:
    type: source
    rate: 1
    on_create: item.heat = uniform(200, 600)
  yard:
    type: queue
  furnace:
    type: queue                 # one place, which holds an ingot until it is released
    capacity: 1
    on_enter: ingot.heat = item.heat; ingot.inside = 1
    release: ingot.heat >= rolling_heat
    on_exit: ingot.inside = 0
  ingot:
    type: aggregate
    state: {heat: 200, inside: 0}
    rates: {heat: inside * (furnace_heat - heat) / lag}
  mill:
    type: sink

connect:
  - caster -> yard -> furnace -> mill

outputs:
  hours_heating: furnace.stay.mean
  share_of_time_in_use: ingot.inside.mean
