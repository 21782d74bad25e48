-- Writes the Lua code that reads and stores the fields of a shape, in which their keys are constants. C computes and
-- Lua stores, which is several times quicker than storing through the C API. Private.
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
    for i, key in ipairs(fields) do
      local place = (i - 1) * rows + row
      names[place] = "v" .. place
      lines[#lines + 1] = ("t[%s] = %s"):format(key:gsub("@", row), names[place])
    end
  end
  local stores = table.concat(lines, " ")
  local full, last = stores:gsub("%?", ""), stores:gsub("%?", "if not t then return end")
  return (UNROLLED:gsub("@(%a+)", { names = table.concat(names, ","), rows = rows, full = full, last = last }))
end

---@param shape anim.Shape a shared one
---@return string[] fields the code for each key
local function constants(shape)
  local fields = {}
  for i, key in ipairs(shape.keys) do
    fields[i] = (type(key) == "string" and '"%s"' or "%d"):format(key)
  end
  return fields
end

local code = {}

---@param shape anim.Shape for the empty one, each row's one key is in its page
---@param rows integer of a page
---@return anim.Store? store nil if the host cannot compile
function code.store(shape, rows)
  local fields = constants(shape)
  fields[1] = fields[1] or "page.keys[@]"
  local chunk = compile(core.ffi and looped(fields) or unrolled(fields, rows), "=anim.update")
  return chunk and chunk(values)
end

local ENDS = "local rawget, type = ... return function(row, t) %s return true end, function(row, t) %s end"
local READ = [[
  local v = rawget(t, @key)
  if v ~= row[@from] and (type(v) ~= "number" or v - v ~= 0) then return false end
  row[@from] = v ]]

---Gives a shape its `read` and its `finish`.
---@param shape anim.Shape
---@return function? read nil if it can have none
function code.reader(shape)
  local reads, finishes = {}, {}
  for i, key in ipairs(shape.shared and constants(shape) or {}) do
    reads[i] = READ:gsub("@(%a+)", { key = key, from = 2 * i - 1 })
    finishes[i] = ("t[%s] = row[%d]"):format(key, 2 * i)
  end
  local chunk = reads[1] and compile(ENDS:format(table.concat(reads), table.concat(finishes, " ")), "=anim.update")
  if chunk then
    shape.read, shape.finish = chunk(rawget, type)
  end
  return shape.read
end

return code
