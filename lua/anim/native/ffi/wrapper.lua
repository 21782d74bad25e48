-- Writes the Lua side of a hot call from its declaration, whose form src/bind/kit/hot.h describes. Private.
--
-- Each wrapper is straight-line code of its own. LuaJIT treats upvalues as constants only while a function has a
-- single closure, and a shared loop or helper would grow hot before the caller's loop does, and abort its traces.

local FINITE = "type(@) == 'number' and @ - @ == 0"
local TRIPLE = "type(@) == 'table' and not metatable_of(@) and next(@) == 1 and next(@, 1) == 2 and next(@, 2) == 3"
  .. " and type(next(@, 3)) == 'nil'"
for i = 1, 3 do
  TRIPLE = TRIPLE .. " and " .. FINITE:gsub("@", "@[" .. i .. "]")
end

---How a type of parameter is passed. In the code, @ stands for its name, and $ for its class.
---@class anim.HotKind
---@field c string its types for the FFI
---@field test? string whether the Lua value will do
---@field pass? string the entry's arguments, if not the value itself
---@field setup? string runs once
---@field before? string runs before each call
---@field hidden? boolean it is no Lua argument

-- A null pointer equals nil, so absence is tested by type.
---@type table<string, anim.HotKind>
local KINDS = {
  double = { c = "double", test = FINITE },
  hot_number = { c = "double", test = "type(@) == 'number'" },
  hot_opt = { c = "double", test = "type(@) == 'nil' or " .. FINITE, pass = "@ or 0 / 0" },
  int = { c = "int", test = "type(@) == 'number' and tobit(@) == @" },
  bool = { c = "bool", pass = "not not @" },
  HOT_BOX = { c = "void *", test = "metatable_of(@) == @_", setup = "local @_ = core.metatables['anim.$']" },
  HOT_OPT_BOX = {
    c = "void *",
    test = "type(@) == 'nil' or metatable_of(@) == @_",
    setup = "local @_ = core.metatables['anim.$']",
  },
  HOT_JOINT = {
    c = "const char *, double",
    test = "type(@) == 'string' or type(@) == 'number'",
    before = "local @_ = type(@) == 'string' and @ or nil",
    pass = "@_, @_ and #@ or @",
  },
  hot_triple = {
    c = "double *",
    test = "type(@) == 'nil' or " .. TRIPLE,
    setup = "local @_ = ffi.new('double[3]')",
    before = "if @ then @_[0], @_[1], @_[2] = @[1], @[2], @[3] end",
    pass = "@ and @_",
  },
  HOT_UNUSED = { c = "void *", pass = "nil" },
  hot_context = { c = "void *", setup = "local @ = core.context", hidden = true },
  -- On x86, LuaJIT may put off reading a result until it is used, even past a later call that overwrites it, so that
  -- `b[1] + b[2]` reads b[2] twice. It never moves a read past a write.
  ["double *"] = { c = "double *", pass = "_out", before = "_out[0] = 0", hidden = true },
}

local WRAPPER = [[
local _entry, _checked, _out, core, ffi, metatable_of, tobit, next, type = ...
$setup
return function($arguments)
  $fields
  if $tests then
    $before
    local _result = _entry($pass)
    $results
  end
  return _checked($arguments)
end]]

local FIELDS = [[
local _table = type(_options) == 'nil' and _none or _options
if type(_table) ~= 'table' or metatable_of(_table) then return _checked($arguments) end
local _key = next(_table)
$steps
if type(_key) ~= 'nil' then return _checked($arguments) end]]

---@param gives? string
---@return string code
---@return integer room how many numbers `out` must hold
local function results_of(gives)
  if not gives then
    return "if _result == _result then return _result end", 0
  end
  local lines, room = {}, 0
  for result in (gives .. "|"):gmatch("(.-)|") do
    local count, values = tonumber(result), {}
    for i = 1, count or 0 do
      values[i], room = "_out[" .. i - 1 .. "]", math.max(room, i)
    end
    lines[#lines + 1] = ("if _result == %d then return %s end"):format(
      #lines + 1,
      count and table.concat(values, ", ") or result
    )
  end
  return table.concat(lines, "\n"), room
end

---@param text string such as "HOT_FIELD HOT_OPT_BOX(Image) into"
---@return anim.HotKind kind
---@return table<string, string> names what @ and $ stand for
---@return boolean is_field
local function read_parameter(text)
  local rest, marks = text:gsub("^HOT_FIELD ", "")
  local kind, class, name = rest:match("^([%w_]+)%((.*)%) ?(.*)$")
  if not kind then
    kind, name = rest:match("^(.-) ?([%w_]+)$")
  end
  return KINDS[kind] or error("anim: no hot call takes " .. text),
    { ["@"] = name == "" and class or name, ["$"] = class },
    marks > 0
end

---@class anim.HotEntry
---@field replaces string
---@field gives? string
---@field parameters string
---@field address lightuserdata

---@param entry anim.HotEntry
---@return string source of a chunk that gives the wrapper
---@return string c_type of a pointer to the entry
---@return integer room how many numbers `out` must hold
return function(entry)
  local code = { setup = "", before = "", tests = "true", fields = "" }
  local arguments, types, passed, fields = {}, {}, {}, {}
  for text in entry.parameters:sub(2, -2):gmatch(" ?([^,]+)") do
    local kind, names, is_field = read_parameter(text)
    local list = is_field and fields or kind.hidden and {} or arguments
    list[#list + 1] = names["@"]
    types[#types + 1], passed[#passed + 1] = kind.c, kind.pass and kind.pass:gsub("@", names) or names["@"]
    code.tests = kind.test and code.tests .. " and (" .. kind.test:gsub("@", names) .. ")" or code.tests
    code.setup = kind.setup and code.setup .. kind.setup:gsub("[@$]", names) .. "\n" or code.setup
    code.before = kind.before and code.before .. kind.before:gsub("@", names) .. "\n" or code.before
  end

  arguments[#arguments + 1] = fields[1] and "_options"
  code.arguments, code.pass = table.concat(arguments, ", "), table.concat(passed, ", ")
  if fields[1] then
    local names = table.concat(fields, ", ")
    code.setup = ("%s local _none, _known = {}, { %s }"):format(code.setup, names:gsub("[%w_]+", "%0 = true"))
    code.steps = ("if _known[_key] then _key = next(_table, _key) end\n"):rep(#fields)
    code.fields = ("%s local %s = %s"):format(FIELDS:gsub("%$(%a+)", code), names, names:gsub("[%w_]+", "_table.%0"))
  end
  local room
  code.results, room = results_of(entry.gives)
  local c_type = ("%s (*)(%s)"):format(entry.gives and "int" or "double", table.concat(types, ", "))
  return WRAPPER:gsub("%$(%a+)", code), c_type, room
end
