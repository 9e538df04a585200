# The failures go on for ever, and do not hide the cause.
# expect failure deadlock "second waits for tool"
sluice: 1
elements:
  tool: {type: resource}
  door: {type: source, times: [0]}
  first: {type: server, time: 1, needs: {tool: {keep: true}}}
  second: {type: server, time: 1, needs: {tool: 1}, breakdowns: [{uptime: 5, repair: 5}]}
  done: {type: sink}
connect: [door -> first -> second -> done]
