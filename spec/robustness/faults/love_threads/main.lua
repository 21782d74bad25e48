-- Arguments: ROUNDS. The main thread and three LÖVE threads use the library at once.
local BODY = [[
  local rounds, results = ...
  results:push(require("spec.robustness.faults.busy_state")(rounds))
]]

function love.run()
  local rounds, results, threads = tonumber(arg[#arg]), love.thread.newChannel(), {}
  for i = 1, 3 do
    threads[i] = love.thread.newThread(BODY)
    threads[i]:start(rounds, results)
  end
  local expected = require("spec.robustness.faults.busy_state")(rounds)
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
  end
  for _ in ipairs(threads) do
    assert(results:pop() == expected, "the threads disagree")
  end
  print("4 threads agree")
  return function()
    return 0
  end
end
