-- What `require "anim"` takes, by a wall clock round the call in a new process.
local PROGRAM = [[local now = require("bench.native").now local from = now() ]]
  .. [[local anim = require "anim" print(now() - from, anim.info().ffi)]]

---The interpreter that runs this program, with its options.
local function interpreter()
  local words, i = {}, -1
  while arg[i] do
    table.insert(words, 1, "'" .. arg[i] .. "'")
    i = i - 1
  end
  return table.concat(words, " ")
end

local function setup()
  local command, route = ("%s -e '%s'"):format(interpreter(), PROGRAM), nil
  return {
    self_timed = true,
    ours = function()
      local child = assert(io.popen(command))
      local seconds
      seconds, route = child:read("*a"):match("(%S+)%s+(%S+)")
      child:close()
      return assert(tonumber(seconds), "the new process did not load anim")
    end,
    check = function()
      assert(route == tostring(require("anim").info().ffi))
    end,
  }
end

return { { name = 'require "anim"', items = 1, under = 2e-3, setup = setup } }
