-- Runs the Lua of a scene file, with globals and modules of its own. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local getmetatable = require(root .. ".native.getmetatable")
local observers = require(root .. ".base.observers")
local to_utf8 = require(root .. ".native.core").to_utf8

local setfenv = rawget(_G, "setfenv")
---@type function?
local load = setfenv and rawget(_G, "loadstring") or rawget(_G, "load")

---@param source string
---@param name string
---@param globals table
---@return function? chunk
---@return string? problem
local function load_text(source, name, globals)
  if not load then
    return nil, name:sub(2) .. ":1: this host cannot compile Lua, since it has no `load`; pass a table to anim.scene"
  elseif not setfenv then
    return load(source, name, "t", globals)
  end
  local chunk, problem = load(source, name)
  return chunk and setfenv(chunk, globals), problem
end

---@param bytes string
---@param name string
---@param globals table
---@return function? chunk
---@return string? problem
local function compile(bytes, name, globals)
  local source = bytes:byte() == 27 and bytes or to_utf8(bytes)
  source = source:gsub("^#[^\r\n]*", "")
  if source:find("^[\r\n]*\27") then
    return nil, name .. ":1: it is compiled Lua; give the source"
  end
  local chunk, problem = load_text(source, "@" .. name, globals)
  if chunk and observers.compiled then
    observers.compiled(chunk, globals)
  end
  return chunk, problem
end

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param a number|string|boolean
---@param b number|string|boolean
---@return boolean
local function before(a, b)
  if type(a) ~= type(b) then
    return RANKS[type(a)] < RANKS[type(b)]
  elseif type(a) == "boolean" then
    return not a and b == true
  end
  return a < b
end

---Lua's own order of strings changes from one process to the next.
---@param list any
---@return function, any, any
local function sorted_pairs(list)
  local class = getmetatable(list)
  if type(list) ~= "table" or type(class) == "table" and class.__pairs then
    return pairs(list)
  end
  local keys, others, index = {}, {}, 0
  for key in next, list do
    table.insert(RANKS[type(key)] and keys or others, key)
  end
  table.sort(keys, before)
  if observers.unordered then
    observers.unordered(others, list)
  end
  for _, key in ipairs(others) do
    keys[#keys + 1] = key
  end
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(list, keys[index]) ~= nil
    if keys[index] ~= nil then
      return keys[index], rawget(list, keys[index])
    end
  end,
    list,
    nil
end

---To a scene, "anim" is the library that runs it, under whatever name a game has given that.
---@param name string
---@return string? name nil if the module is not one of the library's
local function library_module(name)
  for _, prefix in ipairs({ root, "anim" }) do
    if name == prefix then
      return package.loaded[root] and root or root .. ".init"
    elseif name:sub(1, #prefix + 1) == prefix .. "." then
      return root .. name:sub(#prefix + 1)
    end
  end
end

---@param scope anim.SceneScope
---@return table globals which fall back on the real ones
local function new_globals(scope)
  local globals = setmetatable({ math = {}, pairs = sorted_pairs }, { __index = _G })
  for name, value in pairs(math) do
    globals.math[name] = value
  end
  globals._G, globals.math.random, globals.math.randomseed = globals, scope.rng.random, scope.rng.randomseed
  ---@type table<string, any>, table<string, boolean>
  local loaded, loading = { math = globals.math, _G = globals }, {}

  function globals.loadfile(name, _, own_globals)
    local bytes, path = scope:source(tostring(name))
    if not bytes then
      return nil, "cannot read " .. path
    end
    return compile(bytes, path, own_globals or globals)
  end

  function globals.dofile(name)
    local chunk, problem = globals.loadfile(name)
    return (chunk or error(problem, 2))()
  end

  ---@param name string
  ---@return function? chunk
  local function find_beside(name)
    for _, ending in ipairs({ ".lua", "/init.lua" }) do
      local bytes, path = scope:source(name:gsub("%.", "/") .. ending)
      if bytes then
        local chunk, problem = compile(bytes, path, globals)
        return chunk or error(problem, 0)
      end
    end
  end

  function globals.require(name)
    if type(name) ~= "string" then
      error("require: expected a module's name, got " .. type(name), 2)
    elseif loaded[name] ~= nil then
      return loaded[name]
    elseif loading[name] then
      error(("require: module %q requires itself, or has failed before"):format(name), 2)
    end
    local own = library_module(name)
    local chunk = not own and find_beside(name)
    if chunk then
      loading[name] = true
      local module = chunk(name)
      loaded[name], loading[name] = module == nil or module, nil
      return loaded[name]
    end
    local found, module = pcall(require, own or name)
    if not found then
      error(module, 2)
    end
    return module
  end

  return globals
end

---Runs a scene file from its top.
---@param bytes string
---@param name string for errors
---@param scope anim.SceneScope
---@return any description
return function(bytes, name, scope)
  local chunk, problem = compile(bytes, name, new_globals(scope))
  return ((chunk or error(problem, 0))())
end
