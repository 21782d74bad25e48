-- Writes the functions that store a batch's values in their fields. C computes and Lua stores, which is several
-- times quicker than storing through the C API. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local compile = require(root .. ".native.compile")
local core = require(root .. ".native.ffi.init")

local values = core.metatables["anim.Batch"].methods.values

---@alias anim.Store fun(page: anim.BatchPage, numbers: userdata, first: integer, now: number)

-- Through the FFI the values are an array, which a compiled loop reads.
local LOOPED = [[
  local values = ...
  return function(page, numbers, first, now)
    local count, v = values(numbers, first, now)
    for i = 0, count - 1 do
      local t = page[i + 1]
      if not t then return end
      %s
    end
  end]]

-- Through the C API they come back as results, so the stores are unrolled. Only a page that is not full looks for
-- its end.
local UNROLLED = [[
  local values = ...
  return function(page, numbers, first, now)
    local t, @names = nil, values(numbers, first, now)
    if page[@rows] then @full else @last end
  end]]

---@param fields string[] the code for each key, where @ is the row's place in its page
---@return string source
local function looped(fields)
  local stores = {}
  for i, key in ipairs(fields) do
    stores[i] = ("t[%s] = v[i + %d]"):format(key:gsub("@", "i + 1"), (i - 1) * core.batch_ffi_rows)
  end
  return LOOPED:format(table.concat(stores, " "))
end

---@param fields string[] as for `looped`
---@param rows integer
---@return string source
local function unrolled(fields, rows)
  local names, lines = {}, {}
  for row = 1, rows do
    lines[#lines + 1] = ("t = page[%d] ?"):format(row)
    for _, key in ipairs(fields) do
      names[#names + 1] = "v" .. #names
      lines[#lines + 1] = ("t[%s] = %s"):format(key:gsub("@", row), names[#names])
    end
  end
  local stores = table.concat(lines, " ")
  local full, last = stores:gsub("%?", ""), stores:gsub("%?", "if not t then return end")
  return (UNROLLED:gsub("@(%a+)", { names = table.concat(names, ","), rows = rows, full = full, last = last }))
end

---@param keys any[] constants; with none, each row's one key is in its page
---@param rows integer of a page
---@return anim.Store? store nil if the host cannot compile
return function(keys, rows)
  local fields = { "page.keys[@]" }
  for i, key in ipairs(keys) do
    fields[i] = (type(key) == "string" and '"%s"' or "%d"):format(key)
  end
  local chunk = compile(core.ffi and looped(fields) or unrolled(fields, rows), "=anim.update")
  return chunk and chunk(values)
end
