-- The system starts none of the workers, or only some. Each job must still be done.
local anim = require "anim"
local common = require "spec.robustness.faults.common"
local host = require "host"
local work = require "spec.robustness.faults.work"

for _, name in ipairs({ "glare", "crowd", "skin" }) do
  for allowed = 0, 3 do
    anim.threads(1)
    common.equal(0, host.threads(), "workers left after anim.threads(1)")
    host.allow_threads(allowed)
    anim.threads(4)
    local job = work.checked(name)
    work.until_threads(allowed, job)
    job()
    common.equal(allowed, host.threads(), name .. "'s workers")
  end
end

anim.threads(1)
host.allow_threads(0)
anim.threads(4)
local glare = work.checked("glare")
glare()
host.allow_threads()
glare()
common.equal(3, host.threads(), "workers, once they can start")
print("all work was done")
