# A delayed control still goes before an input of the same instant that was sent earlier.
# expect values bill = 18 24
# expect times bill = 3 4
# expect values heard = 24
# expect times heard = 4.5
# expect shop.emitted = 2
sluice: 1
elements:
  orders: {type: pulse, times: [1, 2], value: "[now + 2, 2]"}
  prices: {type: pulse, times: [2], value: 3}
  shop:
    type: aggregate
    state: {price: 1}
    on_control: price = value
    inputs:
      order: {fields: [boxes, each], do: 'record("bill", boxes * each * price); emit(boxes * each * price, "sales")'}
    outputs: [sales]
  audit: {type: aggregate, on_input: 'record("heard", value)'}
connect:
  - {from: orders, to: shop.order, delay: 2}
  - {from: prices, to: shop.control, delay: 1}
  - {from: shop.sales, to: audit, when: value > 20, delay: 0.5}
