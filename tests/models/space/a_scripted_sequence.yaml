# It waits for the machine, and the dock decides by a call where the item goes.
# expect times stored = 20
# expect cart.activity.work = 0.1
# expect cart.activity.delay = 0.05
# expect cart.state.blocked = 0.15
sluice: 1
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0]}
  mill:
    type: server
    time: 8
    position: [5, 0]
    on_enter: dispatch(cart, travel(self), load(self, item.id), work(dock, 2), delay(1), call(dock, 4))
  dock:
    type: sink
    position: [10, 0]
    on_message: subtasks(msg.sender, travel_by([0, msg[0]]), unload(self))
    on_enter: record("stored", 1)
connect:
  - door -> mill
