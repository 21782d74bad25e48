-- Wrong and foreign values, for the fuzzer of calls.
local anim = require "anim"
local examples = require "spec.integration.api.examples"

local has_ffi, ffi = pcall(require, "ffi")
local newproxy = rawget(_G, "newproxy")

local odd = {}

-- Sizes are small or past every limit, since those between are rightly slow.
-- stylua: ignore start
local NUMBERS = {
  0, 0, -0.0, 1, 1, -1, 2, 3, 4, 7, 17, 64, 257, 0.5, -0.5, 0.999999, 1.5, 1e-9, 1e-30, 1e-300, 5e-324, 2 ^ 31, -2 ^ 31,
  2 ^ 32 + 1, 2 ^ 53, 2 ^ 63, -2 ^ 63, 1e15, -1e15, 3e38, 1e39, 1e300, -1e300, 1.7976931348623157e308, math.huge,
  -math.huge, 0 / 0, rawget(math, "maxinteger"), rawget(math, "mininteger"),
}
local STRINGS = {
  "", " ", "1", "0x10", "nan", "a\0b", "%s%n%", "\255\254", "é", ("x"):rep(3000), "50%", "<", "+=1", "x", "hips",
  "head", "run", "door", "hero", "camera", "glare", "grab", "knees", "linear", "steps(3)", "__index", "update",
}
-- stylua: ignore end

local closed = assert(io.tmpfile())
closed:close()

local FOREIGN = { true, false, io.stdin, closed, coroutine.create(print), anim.buffer(1):pointer() }
if has_ffi then
  local cdata = { "int64_t", "void *", "double", "float[16]", "struct { double x, y; }", "complex" }
  for _, name in ipairs(cdata) do
    FOREIGN[#FOREIGN + 1] = ffi.new(name)
  end
  FOREIGN[#FOREIGN + 1] = newproxy()
end

function odd.pick(random, list)
  return list[random.int(1, #list)]
end

local pick = odd.pick

-- Calls `fn` when the collector finds the result dead.
function odd.finaliser(fn)
  local object = newproxy and newproxy(true) or setmetatable({}, { __gc = fn })
  getmetatable(object).__gc = fn
  return object
end

-- Stands for `original`, and lets the episode misbehave at each touch.
local function proxy(episode, original)
  local random, filler = episode.random, episode.random() < 0.1 and 0 or nil
  local store = type(original) == "table" and not getmetatable(original) and original or {}
  local object = newproxy and random() < 0.3 and newproxy(true) or setmetatable({}, {})
  local class = getmetatable(object)
  local function trap(answer)
    return function(...)
      episode:misbehave()
      if episode.lawless and random() < 0.2 then
        return odd.value(episode)
      end
      return answer(...)
    end
  end
  local read = trap(function(_, key)
    return store[key] == nil and filler or store[key]
  end)
  function class.__index(_, key)
    if filler and type(key) == "number" then
      assert(key ~= 100000, "a list is read without end")
      return filler
    end
    return read(_, key)
  end
  -- stylua: ignore start
  class.__newindex = trap(function(_, key, value) store[key] = value end)
  class.__len = trap(function() return #store end)
  class.__pairs = trap(function() return next, store end)
  class.__tostring = trap(function() return "a proxy" end)
  class.__eq = trap(function() return true end)
  class.__call = random() < 0.3 and trap(function() return 0.5 end) or nil
  class.__metatable = pick(random, { false, "anim.Buffer", "anim.Pose", "anim.Image", 1 })
  -- stylua: ignore end
  class.__metatable = random() < 0.3 and class.__metatable or nil
  return object
end

-- Acts as a LÖVE Data. It is true to its size, since a raw pointer can do any harm.
local function data(episode, original)
  local memory = examples.kind_of(original) == "Buffer" and type(original) == "userdata" and original
  memory = memory or anim.buffer(64)
  local answers = { getPointer = memory:pointer(), getSize = #memory * 4, getWidth = 8, getHeight = 8 }
  answers.getFormat = "rgba8"
  local object = { memory = memory }
  for name, answer in pairs(answers) do
    object[name] = function()
      episode:misbehave()
      return answer
    end
  end
  return object
end

-- What a game's own deep copy, or its save file, makes of one of our objects.
local function counterfeit(episode, original)
  local copy = {}
  for key, value in next, type(original) == "table" and original or {} do
    copy[key] = value
  end
  local class = getmetatable(original)
  return setmetatable(copy, episode.lawless and type(class) == "table" and class or nil)
end

-- A value to put in place of `original`. Most are near misses, which get furthest.
function odd.value(episode, original)
  local random = episode.random
  local roll, kind = random(), type(original)
  if roll < 0.55 and kind == "number" or roll < 0.08 then
    return pick(random, NUMBERS)
  elseif roll < 0.55 and kind == "string" or roll < 0.14 then
    return pick(random, STRINGS)
  elseif roll < 0.3 and kind == "userdata" then
    return data(episode, original)
  elseif roll < 0.35 then
    return proxy(episode, original)
  elseif roll < 0.42 then
    return counterfeit(episode, original)
  elseif roll < 0.7 then
    return episode:supply(pick(random, examples.kinds))
  elseif roll < 0.8 then
    return pick(random, FOREIGN)
  elseif roll < 0.84 then
    return episode:callback(function() end)
  elseif roll < 0.93 then
    local number = pick(random, NUMBERS)
    local tables = { {}, { {} }, { number }, { number, number }, { 1, 2, number }, { 1, nil, 3 }, { x = number } }
    local chosen = pick(random, tables)
    if roll < 0.85 then
      chosen[1], chosen.x, chosen.color = chosen, chosen, chosen
    end
    return chosen
  end
end

-- A key to add to a table.
function odd.key(episode)
  local random = episode.random
  local key = random() < 0.6 and pick(random, episode.words) or odd.value(episode, 1)
  return key ~= nil and rawequal(key, key) and key or "x"
end

return odd
