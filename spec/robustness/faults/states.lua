-- Arguments: ROUNDS. Four threads load and use the library at once, each in a state of its own.
local common = require "spec.robustness.faults.common"
local host = require "host"

local rounds, tasks = ..., {}
for i = 1, 4 do
  tasks[i] = host.spawn(('return require("spec.robustness.faults.busy_state")(%s)'):format(rounds))
end
for _, task in ipairs(tasks) do
  common.equal(rounds .. " 1", host.join(task), "a state's result")
end
common.equal(0, host.threads(), "threads left")
common.equal(0, (host.memory()), "blocks left")
print("4 states agree")
