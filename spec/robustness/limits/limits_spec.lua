-- Input past a limit is refused by name, in a process that may take 1 GiB. The time-out is generous:
-- it is there for work that grows with the size that a file claims.
local LIMITS = require "spec.robustness.limits.inputs"
local files = require "spec.support.files"
local process = require "spec.support.process"

local PROGRAM = [[
package.path, package.cpath = %q, %q
local call, first, second = require("spec.robustness.limits.inputs")[%d].make(%q)
require("anim")[call](first, second)]]

describe("under a cap of 1 GiB #once", function()
  for index, case in ipairs(LIMITS) do
    it("refuses " .. case.name, function()
      files.in_folder(function(folder)
        local output, ok = process.run_lua(
          PROGRAM:format(package.path, package.cpath, index, folder),
          "ulimit -v 1048576; ulimit -t 30;"
        )
        assert.is_false(ok)
        assert.matches("%(command line%):%d+: anim%.[%w_]+:", output)
        assert.is_truthy(output:find(case.refusal, 1, true), output)
      end)
    end)
  end
end)
