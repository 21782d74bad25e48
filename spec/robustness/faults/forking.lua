-- Forks once workers have started. The child has none of them: it must do its work, and end, with
-- or without closing its state. The parent must carry on.
local anim = require "anim"
local common = require "spec.robustness.faults.common"
local host = require "host"
local work = require "spec.robustness.faults.work"

anim.threads(4)
local jobs = work.checked("glare", "crowd", "skin")

local function in_child(name, close, fn)
  jobs()
  local child = host.fork()
  if child == 0 then
    local ok, problem = pcall(fn)
    io.stderr:write(ok and "" or problem .. "\n")
    os.exit(ok and 0 or 1, close)
  end
  jobs()
  common.equal(0, host.wait(child), "the status of a child that " .. name)
end

local function nothing() end

for _, close in ipairs({ true, false }) do
  in_child("does nothing", close, nothing)
  for _, name in ipairs({ "glare", "crowd", "skin" }) do
    local job = work.checked(name)
    in_child("starts with " .. name, close, function()
      work.until_threads(host.threads() + 3, job)
      jobs()
    end)
  end
  in_child("changes the count of threads", close, function()
    anim.threads(2)
    jobs()
  end)
  in_child("forks again", close, function()
    in_child("is a grandchild", close, jobs)
  end)
end
print("every child ended well")
