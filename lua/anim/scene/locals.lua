-- Keeps the flags and counters that the functions of a scene's plain table hold in outer local variables,
-- so that looking ahead leaves no trace in them. Private.
local debug = rawget(_G, "debug") or {}
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue

local LIBRARY = getinfo and getinfo(1, "S").source:match("^(.*)scene[/\\]")
local PLAIN = { ["nil"] = true, boolean = true, number = true, string = true }

---@param functions function[]
---@return fun() restore
return function(functions)
  local kept, seen = {}, {}

  ---Follows the helpers that are written in the same file.
  local function keep(fn, source)
    if seen[fn] or getinfo(fn, "S").source ~= source then
      return
    end
    seen[fn] = true
    local index = 1
    while getupvalue(fn, index) do
      local _, value = getupvalue(fn, index)
      if PLAIN[type(value)] then
        kept[#kept + 1] = { fn = fn, index = index, value = value }
      elseif type(value) == "function" then
        keep(value, source)
      end
      index = index + 1
    end
  end

  for _, fn in ipairs(LIBRARY and getupvalue and setupvalue and functions or {}) do
    local source = getinfo(fn, "S").source
    if source:sub(1, 1) ~= "=" and source:sub(1, #LIBRARY) ~= LIBRARY then
      keep(fn, source)
    end
  end

  return function()
    for _, variable in ipairs(kept) do
      -- One that now holds an object may be the program's own, such as the variable for the scene.
      if PLAIN[type((select(2, getupvalue(variable.fn, variable.index))))] then
        setupvalue(variable.fn, variable.index, variable.value)
      end
    end
  end
end
