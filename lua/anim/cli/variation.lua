-- Varies on purpose what varies by chance from one process to the next: the order of a table's keys, and the clock.
-- Two real processes would often agree by luck, as on the order of a set of two. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local observers = require(root .. ".base.observers")

local next, pairs = next, pairs

local DEPTH = 2 -- how far into an object to look for what tells it from another
local LATER = 37000013 -- seconds; it changes each field of a date
local LIBRARY = debug.getinfo(1, "S").source:match("^(.*)cli[/\\]")
local WEAK = { __mode = "k" }

local reversed = false

local variation = {}

---Text that is the same for the same data in any run, since it holds no address.
---@param value any
---@param depth integer levels of tables to go into
---@return string
function variation.fingerprint(value, depth)
  local kind = type(value)
  if kind == "string" or kind == "number" or kind == "boolean" then
    return tostring(value)
  elseif kind == "function" then
    return "function " .. debug.getinfo(value, "S").linedefined
  elseif kind ~= "table" or depth == 0 then
    return kind
  end
  local fields = {}
  for key, field in next, value do
    fields[#fields + 1] = variation.fingerprint(key, 0) .. "=" .. variation.fingerprint(field, depth - 1)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

---Each object's fingerprint as it was first seen, so that its place holds while it changes.
local first_seen = setmetatable({}, WEAK)

---Sorts keys by what they hold, one way in the first run and the other way in the second.
---@param keys any[]
---@param owner table
local function order(keys, owner)
  local ranks = {}
  for _, key in ipairs(keys) do
    if type(key) == "string" then
      ranks[key] = key
    else
      first_seen[key] = first_seen[key] or variation.fingerprint(key, DEPTH) .. variation.fingerprint(owner[key], 1)
      ranks[key] = first_seen[key]
    end
  end
  table.sort(keys, function(a, b)
    if reversed then
      a, b = b, a
    end
    return ranks[a] < ranks[b]
  end)
end

local START = {}

---For each table, the key that follows each of its keys, in a list of one; the first follows START.
local chains = setmetatable({}, WEAK)

---A chain is made again only for a new key, since a loop may be standing on one that has been removed.
---@param owner table
local function renew_chain(owner)
  local chain, steady, varied = chains[owner], {}, {}
  for key in next, owner do
    chain = chain and chain[key] and chain
    -- Numbers and booleans hash alike in every process.
    table.insert((type(key) == "number" or type(key) == "boolean") and steady or varied, key)
  end
  if not chain then
    order(varied, owner)
    for _, key in ipairs(varied) do
      steady[#steady + 1] = key
    end
    chain = { [START] = { steady[1] } }
    for index, key in ipairs(steady) do
      chain[key] = { steady[index + 1] }
    end
    chains[owner] = chain
  end
end

---Stands in for `next`.
---@param owner table
---@param key any
---@return any key
---@return any value
local function varied_next(owner, key)
  if type(owner) ~= "table" then
    error(("bad argument #1 to 'next' (table expected, got %s)"):format(type(owner)), 2)
  elseif key == nil or not (chains[owner] and chains[owner][key]) then
    renew_chain(owner)
  end
  local chain = chains[owner]
  local link = chain[key == nil and START or key] or error("invalid key to 'next'", 2)
  while link[1] ~= nil and rawget(owner, link[1]) == nil do
    link = chain[link[1]]
  end
  if link[1] == nil then
    return nil
  end
  return link[1], rawget(owner, link[1])
end

---Stands in for the global `pairs`, which modules from outside a scene's folder use.
local function varied_pairs(owner)
  local iterator, state, first = pairs(owner)
  local is_ours = debug.getinfo(2, "S").source:sub(1, #LIBRARY) == LIBRARY
  return iterator == next and not is_ours and varied_next or iterator, state, first
end

local installed = false

local function install()
  local time, date, clock = os.time, os.date, os.clock
  -- luacheck: push ignore 122
  ---@diagnostic disable: duplicate-set-field
  function os.time(fields)
    return fields and time(fields) or time() + (reversed and LATER or 0)
  end
  function os.date(format, moment)
    return date(format, moment or os.time())
  end
  function os.clock()
    return reversed and 7.3 * (clock() + 1) or clock()
  end
  -- luacheck: pop
  rawset(_G, "pairs", varied_pairs)
  observers.unordered = order
  function observers.compiled(_, globals)
    if rawget(globals, "_G") == globals and rawget(globals, "next") == nil then
      globals.next = varied_next
    end
  end
  installed = true
end

---From now on, code runs as in the first of two runs, or as in the second.
---@param run integer 1 or 2
function variation.choose(run)
  if not installed then
    install()
  end
  reversed = run == 2
end

return variation
