-- The whole of a buffer, or of a LÖVE Data, as a value. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local core = require(root .. ".native.ffi.init")

local mix_floats = core.mix_floats

local floats = {}

---Whether a goal is a buffer or a LÖVE Data, and not a table of fields.
---@param goal any
---@return boolean
function floats.is(goal)
  return type(goal) == "userdata" or type(goal) == "table" and type(goal.getPointer) == "function"
end

---@param out any
---@param copy anim.Buffer
local function restore(out, copy)
  mix_floats(out, copy, copy, 0)
end

---@param target any
---@param goal any
---@param start any nil to go from what the target has
---@param call string
---@param place string what goes before an argument's name in an error
---@param start_name string
---@return anim.Value
function floats.new(target, goal, start, call, place, start_name)
  local to = core.copy_floats(goal, call, place .. "goal", target)
  local first = start and core.copy_floats(start, call, place .. start_name, target)
  local function copy(holder)
    return core.copy_floats(holder, call, place .. "target")
  end
  local function begin(present)
    local from = first or present
    return function(eased, _, out)
      mix_floats(out, from, to, eased)
    end
  end
  if not first then
    copy(target) -- refuses numbers that are not finite
  end
  return { begin = begin, copy = copy, restore = restore, reads = not first }
end

return floats
