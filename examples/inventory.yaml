# An (s, S) inventory: when stock and open orders fall to s, order up to S.
#
#   customers -> store.input
#                store.output -> (lead time) -> store.delivery
#
# What does ordering earlier cost?  sluice run inventory.yaml --set s=30
sluice: 1
name: Inventory
time_unit: d

parameters:
  s: 20
  S: 60
  lead_time: 4

run:
  until: 2000
  warmup: 50

elements:
  customers:
    type: pulse
    rate: 5                     # each wants one unit
  store:
    type: aggregate
    state:
      stock: S                  # below 0, customers are waiting
      on_order: 0
      holding: 0                # the costs so far
      shortage: 0
    rates:
      holding: 0.1 * max(stock, 0)
      shortage: 2 * max(-stock, 0)
    on_input: stock -= value
    inputs:
      delivery: stock += value; on_order -= value
    rules:
      - when: stock + on_order <= s
        emit: S - stock - on_order
        do: on_order = S - stock

connect:
  - customers -> store.input
  - {from: store.output, to: store.delivery, delay: lead_time}

outputs:
  daily_stock_cost: (store.holding.final + store.shortage.final) / now
  orders_a_day: store.emitted / (now - 50)
