# A hook that messages itself keeps each call's own names: 5! = 120.
# expect values factorial = 120
# expect values asker_holds = 1
sluice: 1
elements:
  door: {type: source, times: [0]}
  desk:
    type: server
    time: 1
    on_enter: record("factorial", message(oracle, 5))
  oracle:
    type: sink
    on_message: |
      let n = [msg[0]]
      if msg.sender != self { record("asker_holds", msg.sender.content * len(msg)) }
      if n[0] <= 1 { return 1 }
      let rest = message(self, n[0] - 1)
      return n[0] * rest
connect:
  - door -> desk -> oracle
