-- Arguments: ROUNDS. Closes states whose workers are asleep, have just been woken, or are given work
-- by a finaliser, while another state's workers run.
local common = require "spec.robustness.faults.common"
local host = require "host"

local rounds = tonumber((...))

local START = [[
  local function at_close(fn)
    local proxy = rawget(_G, "newproxy") and newproxy(true) or setmetatable({}, { __gc = fn })
    getmetatable(proxy).__gc = fn
    _G[proxy] = true
  end
  local late = {}
  at_close(function() -- the last to run, after the context's own
    if late.job and pcall(late.job) then
      os.exit(3)
    end
  end)
  local anim = require "anim"
  local image = anim.image(192, 192, ("\255"):rep(192 * 192 * 4))
  local function job()
    anim.glare(image, { radius = 1 })
  end
  anim.threads(%d)
  %s
  return "closed"
]]

local ENDINGS = {
  "job()",
  "job() for _ = 1, 1e5 do end",
  "job() at_close(job)",
  "at_close(job)",
  "job() late.job = job",
  "job() at_close(function() anim.threads(7) job() end)",
  "anim.script(function() job() anim.wait(1) end)",
}

for round = 0, rounds - 1, 2 do
  local tasks = {}
  for i = 1, 2 do
    tasks[i] = host.spawn(START:format(2 + (round + i) % 5, ENDINGS[(round + i) % #ENDINGS + 1]))
  end
  for _, task in ipairs(tasks) do
    common.equal("closed", host.join(task), "a state's result")
  end
  common.equal(0, host.threads(), "threads left")
  common.equal(0, (host.memory()), "blocks left")
end
print(rounds .. " states closed")
