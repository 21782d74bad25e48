-- Input past a limit is refused by name, in a process that may take 1 GiB. The time-out is generous:
-- it is there for work that grows with the size that a file claims.
local COSTLIEST = require "spec.robustness.limits.costliest"
local LIMITS = require "spec.robustness.limits.inputs"
local files = require "spec.support.files"
local process = require "spec.support.process"

local PROGRAM = [[
package.path, package.cpath = %q, %q
local call, first, second = require("spec.robustness.limits.%s")[%d].make(%q)
require("anim")[call](first, second)]]

local function run(module, index, seconds)
  local output, ok
  files.in_folder(function(folder)
    local program = PROGRAM:format(package.path, package.cpath, module, index, folder)
    output, ok = process.run_lua(program, ("ulimit -v 1048576; ulimit -t %d;"):format(seconds))
  end)
  return output, ok
end

local function assert_refused(refusal, output, ok)
  assert.is_false(ok)
  assert.matches("%(command line%):%d+: anim%.[%w_]+:", output)
  assert.is_truthy(output:find(refusal, 1, true), output)
end

describe("under a cap of 1 GiB #once", function()
  for index, case in ipairs(LIMITS) do
    it("refuses " .. case.name, function()
      assert_refused(case.refusal, run("inputs", index, 30))
    end)
  end

  if not os.getenv("ANIM_COSTLIEST") then
    pending("loading the costliest files takes minutes, and needs ANIM_COSTLIEST")
    return
  end
  for index, case in ipairs(COSTLIEST) do
    it("reads " .. case.name, function()
      local output, ok = run("costliest", index, 120)
      if case.refusal then
        assert_refused(case.refusal, output, ok)
      else
        assert.is_true(ok, output)
      end
    end)
  end
end)
