-- Stand-ins for objects in the example calls: `a.Pose` is whichever pose the reader supplies.
local Mark = {}

local mark = {}

mark.a = setmetatable({}, {
  __index = function(_, kind)
    return setmetatable({ kind = kind }, Mark)
  end,
})

-- The kind that a value stands for, if it is a stand-in.
function mark.kind(value)
  return rawequal(getmetatable(value), Mark) and value.kind or nil
end

return mark
