# expect failure "takes no time" cart
sluice: 1
elements:
  cart:
    type: mover
    speed: 1
    on_reset: dispatch(self, call(self))
    on_message: subtasks(self, call(self))
