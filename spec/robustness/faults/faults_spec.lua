-- Short runs of the scripts in spec/robustness/faults, in the host that `make test` builds.
local files = require "spec.support.files"
local love = require "spec.support.love"
local process = require "spec.support.process"

local HOST = process.modules .. "/host"
local sanitized = process.build:find("sanitize") ~= nil

-- Under the sanitizers too, which the tag would prevent, but only in each runtime's first run.
local once = sanitized and not os.getenv("ANIM_SIMD") and "" or " #once"

local function passes(name, arguments, ending)
  it(name, function()
    if not files.read(HOST) then
      return pending("needs `make host`")
    end
    local output, ok = process.run(("%s %s spec/robustness/faults/%s"):format(HOST, process.modules, arguments))
    assert(ok, output)
    assert.matches(ending, output)
  end)
end

describe("under faults" .. once .. ",", function()
  passes("a refused allocation is an error, and harms nothing", "allocations.lua 2", "^%d+ cases survive")
  passes("the modules load at the second try", "loading.lua 8", "^loaded after each")
  passes("work is done though threads cannot start", "no_threads.lua", "^all work was done")
  passes("closing a state joins its workers and frees all", "closing.lua 28", "^28 states closed")
  passes("states in several threads agree", "states.lua 1", "^4 states agree")
end)

-- AddressSanitizer's allocator may be locked at a fork.
describe("a process #once", function()
  passes("works and ends after a fork", "forking.lua", "^every child ended well")
  passes("plays for minutes with no drift and no growth", "day.lua 3", "^3 minutes with no drift")
end)

love.describe(describe, "LÖVE threads", function()
  it("use the library at once", function()
    local output, status = love.shell("love spec/robustness/faults/love_threads 1")
    assert.equal(0, status, output)
    assert.matches("4 threads agree", output)
  end)
end)
