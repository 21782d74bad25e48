-- Cuts a path at its jumps, across which no line should be drawn. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)

---@param tuple table
---@return number?
local function time_of(tuple)
  return type(tuple[#tuple]) == "number" and tuple[#tuple] or nil
end

---@param path anim.Path whose points are in pixels
---@return anim.Path[]
return function(path)
  local runs, before = {}, nil
  for _, tuple in ipairs(path:totable()) do
    local time = time_of(tuple)
    if not runs[1] or tuple.jump or time and time == before then
      runs[#runs + 1] = { { tuple[1] } }
    else
      tuple[#tuple + (time and 0 or 1)] = nil
      table.insert(runs[#runs], tuple)
    end
    before = time or tuple.jump and before or nil
  end
  local strokes = {}
  for _, run in ipairs(runs) do
    strokes[#strokes + 1] = run[2] and anim.path(run) or nil
  end
  return strokes
end
