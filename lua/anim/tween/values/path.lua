-- The coordinates and the heading of a point that travels a path. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local check = require(root .. ".base.check")
local courses = require(root .. ".tween.course")
local values = require(root .. ".tween.values.init")

local AXES = { "x", "y", "z" }

---@class anim.PathValues
---@field keys string[] "x", "y" and in 3D "z"
---@field [string] anim.Value by those keys
---@field heading fun(offset: number, call: string): anim.Value

---@param path any
---@param seconds any
---@param options any as for a motion
---@param call string
---@return anim.PathValues
return function(path, seconds, options, call)
  local course, point, last = {}, {}, false
  courses.set(course, path, seconds, options, call, course)
  local first, made = { courses.at(course, 0, call) }, { keys = {} }

  for axis, origin in ipairs(first) do
    local function begin(from, manner)
      local shift = manner.relative and from - origin or 0
      return function(eased)
        if eased ~= last then -- the axes share one look-up
          point[1], point[2], point[3] = courses.at(course, eased * seconds, call)
          last = eased
        end
        return point[axis] + shift
      end
    end
    made.keys[axis], made[AXES[axis]] = AXES[axis], { begin = begin, numeric = true }
  end

  function made.heading(offset, asker)
    if first[3] then
      check.fail(asker, "a 3D path has no angle")
    end
    return values.of_curve(function(eased)
      return courses.heading(course, eased * seconds) + offset
    end)
  end
  return made
end
