-- Plays episodes: seeded runs of calls on one pool of objects, with some arguments spoiled, some
-- objects stale, and callbacks that call in again, raise or yield. Every error must be a proper one.
-- In a lawless episode objects are forged and proxies lie, and only a crash or a hang counts.
local anim = require "anim"
local examples = require "spec.integration.api.examples"
local mark = require "spec.integration.api.mark"
local odd = require "spec.robustness.fuzz.calls.odd"
local support = require "spec.support"

local pick, unpack = odd.pick, support.unpack

local STEPS, SUBJECTS, POOL = 250, 5, 4
local MOST_NESTED, MOST_CALLBACKS, HOT = 6, 300, 70
local OURS = "the fuzzer's own error"
-- stylua: ignore
local RAW = {
  "attempt to ", "bad argument #", "stack overflow", "not enough memory", "index is n", "no integer rep",
  "invalid key to", "invalid order", "invalid value", "'for' ", "cannot convert", "cannot resume", "without end",
  "lua/anim/[%w_/]+%.lua:%d+:", -- not just "anim/", which may be the name of the checkout
}

local load_text = rawget(_G, "loadstring") or load
local LOOP = [[
  local call, rounds, args, swap, at, count = ...
  local a, b, c, d, e, f, g, h, i = (table.unpack or unpack)(args, 1, 9)
  for round = 1, rounds do
    if round == rounds - 2 then args[at] = swap; a, b, c, d, e, f, g, h, i = (table.unpack or unpack)(args, 1, 9) end
    count.calls = count.calls + 1
    call(a, b, c, d, e, f, g, h, i)
  end]]

-- Valid calls that would rightly take long.
local SLOW = {
  ["Clock:wait"] = function(clock)
    return clock:rate() < 1000
  end,
  ["render.save"] = function(scene)
    return scene.frames > 30
  end,
}

local WORDS, BY_KIND = {}, {}
for _, call in ipairs(examples.calls) do
  local kinds = {}
  examples.fill(call.args, tostring, function(_, key, original)
    WORDS[#WORDS + 1] = type(key) == "string" and key or nil
    kinds[mark.kind(original) or "none"] = true
  end)
  for kind in pairs(kinds) do
    BY_KIND[kind] = BY_KIND[kind] or {}
    table.insert(BY_KIND[kind], call)
  end
end

local Episode = { words = WORDS }
Episode.__index = Episode

function Episode:keep(kind, object)
  local list = self.pool[kind] or {}
  self.pool[kind] = list
  list[#list < POOL and #list + 1 or self.random.int(1, POOL)] = object
end

function Episode:supply(kind)
  local list = self.pool[kind]
  if list and self.random() < 0.95 then
    return pick(self.random, list)
  end
  local made, object = pcall(examples.makers[kind], self.supplier, self.folder)
  object = made and object or examples.supply(self.folder)(kind)
  self:keep(kind, object)
  return object
end

function Episode:misbehave()
  local roll = self.random()
  self.callbacks = self.callbacks + 1
  if self.callbacks > MOST_CALLBACKS or roll < 0.03 then
    error(roll < 0.01 and self or OURS, 0)
  elseif roll < 0.3 and self.nested < MOST_NESTED then
    self.nested = self.nested + 1
    self:call()
  elseif roll > 0.99 and self.lawless then
    pcall(coroutine.yield)
  end
end

function Episode:callback(original)
  return function(...)
    self:misbehave()
    if self.random() < 0.05 then
      return odd.value(self, 1), odd.value(self, 1), 1
    end
    return original(...)
  end
end

function Episode:judge(name, ok, problem)
  if ok or rawequal(problem, self) then
    return
  end
  local message = type(problem) == "string" and problem:gsub("\nstack traceback.*", "") or type(problem)
  local cause = message:match("^[^:]*:%d+: [%w_#]+[.:%[]?[%w_.:%] =]*: (.*)")
  for _, raw in ipairs(RAW) do
    cause = cause and not message:find(raw) and cause
  end
  -- A scene's source may raise what it likes.
  if not (cause or message:find(OURS, 1, true) or message:find("scene:%d+: ") or self.lawless) then
    self.report(("%s: %s"):format(name, message))
  end
end

-- Keeps what a call gave, and the objects in its public fields.
function Episode:gather(value, depth)
  local kind = examples.kind_of(value)
  if examples.makers[kind] then
    self:keep(kind, value)
  end
  if type(value) == "table" and depth > 0 and (kind or not getmetatable(value)) then
    for _, name in ipairs(examples.names(value)) do
      if not name:find("^_") then
        self:gather(rawget(value, name), depth - 1)
      end
    end
  end
end

-- Gives a call's arguments, and each place in them as a table and a key.
function Episode:arguments(call)
  local places = {}
  local args = examples.fill(call.args, self.supplier, function(holder, key, original)
    places[#places + 1] = { holder, key }
    if type(original) == "function" then
      holder[key] = self:callback(original)
    end
  end)
  return args, places
end

function Episode:spoil(holder, key)
  local roll = self.random()
  if roll < 0.12 then
    key = odd.key(self)
  end
  local value = odd.value(self, rawget(holder, key))
  if self.trace then
    self.trace(("  [%s] = %s"):format(type(key) == "string" and key or type(key), self.show(value)))
  end
  rawset(holder, key, value)
end

local function protected(fn, args)
  local result = fn(unpack(args, 1, 9))
  return result
end

function Episode:call()
  local random = self.random
  local call = pick(random, random() < 0.85 and BY_KIND[pick(random, self.subjects)] or examples.calls)
  local args, places = self:arguments(call)
  local found, fn = pcall(examples.find, call, args[1])
  if not found then
    return self:judge(call.name, found, fn)
  end
  if self.trace then
    self.trace(("%s%s"):format(("> "):rep(self.nested), call.name))
  end
  for _ = 1, random() < self.spite and random.int(1, 2) or 0 do
    local place = pick(random, places) or { args, 1 }
    self:spoil(place[1], place[2])
  end
  if random() < 0.01 then
    args = { unpack(args, 2, 9) }
  end
  examples.confine(call, args, self.folder)
  local checked, slow = pcall(SLOW[call.name] or error, args[1])
  if checked and slow then
    return
  end
  self.count.calls = self.count.calls + 1
  local ok, result = pcall(protected, fn, args)
  self:judge(call.name, ok, result)
  if ok then
    self:gather(result, 1)
    self:remember(call, result, places)
    if random() < 0.03 and not (call.file or SLOW[call.name]) and examples.kind_of(result) ~= "Scene" then
      -- A loop of its own compiles, and then meets a wrong argument.
      local at = random.int(1, math.max(1, #call.args))
      local loop = load_text(LOOP, "=loop")
      self:judge(call.name, pcall(loop, fn, HOT, args, odd.value(self, args[at]), at, self.count))
    end
  end
end

-- Notes the tables that a game may change afterwards: those that it gave, and live fields.
function Episode:remember(call, result, places)
  if call.name == "Stage:add" or call.name == "anim.actor" then
    self:keep("Actor", result)
  elseif call.name == "anim.ease" and type(result) == "function" then
    self:judge("an easing", pcall(protected, result, { odd.value(self, 1) }))
  end
  local place = pick(self.random, places)
  self.given[#self.given < 16 and #self.given + 1 or self.random.int(1, 16)] = place
end

function Episode:change()
  local random = self.random
  local roll, place = random(), pick(random, self.given)
  if self.trace then
    self.trace("a change")
  end
  if roll < 0.3 and place then
    self:spoil(place[1], place[2])
  elseif roll < 0.75 then
    local holder = self:supply(pick(random, { "Actor", "Actor", "target" }))
    local key = pick(random, random() < 0.7 and examples.names(holder) or WORDS)
    self:spoil(type(holder) == "table" and holder or {}, key and not key:find("^_") and key or "x")
  elseif roll < 0.85 then
    rawset(
      self:supply("Stage"),
      pick(random, { "camera", "lights", "ambient", "background", "glare" }),
      (odd.value(self))
    )
  else
    local buffer, index, value = self:supply("Buffer"), odd.value(self, 1), odd.value(self, 1)
    -- stylua: ignore
    self:judge("buffer[i]", pcall(function() buffer[roll < 0.95 and 2 or index] = value end))
    -- stylua: ignore
    self:judge("buffer[i]", pcall(function() return buffer[index] end))
  end
end

-- Calls a metamethod of ours by hand, where the metatable is not hidden.
function Episode:meddle()
  local object = self:supply(pick(self.random, self.subjects))
  local class = getmetatable(object)
  for _, name in ipairs(examples.kind_of(object) and type(class) == "table" and { "__gc", "__close" } or {}) do
    if rawget(class, name) then
      self:judge(name, pcall(protected, class[name], { self.random() < 0.7 and object or odd.value(self) }))
    end
  end
end

-- Lets the collector finalise some kinds of object, and takes them back.
function Episode:resurrect()
  local doomed = {}
  for _, kind in ipairs(examples.kinds) do
    if self.random() < 0.6 then
      doomed[kind], self.pool[kind] = self.pool[kind], nil
    end
  end
  local function bury(kept)
    odd.finaliser(function()
      for kind, list in pairs(kept) do
        self.pool[kind] = list
      end
    end)
  end
  if self.trace then
    self.trace("a resurrection")
  end
  bury(doomed)
  doomed, self.given = nil, {} -- luacheck: no unused
  collectgarbage()
end

function Episode:step()
  local roll = self.random()
  self.nested, self.callbacks = 0, 0
  if roll < 0.002 then
    self:resurrect()
  elseif roll < 0.01 then
    self:meddle()
  elseif roll < 0.01 + self.spite / 6 then
    self:change()
  elseif roll > 0.97 then
    -- Only a script may wait.
    self:judge(
      "a script",
      pcall(protected, anim.script, {
        function()
          self:call()
          self:call()
        end,
      })
    )
  else
    self:call()
  end
end

-- A forged handle can leave it in a state that a later episode would be blamed for.
local function renew_default_group()
  local default = anim.timer(1, print)[1].group
  pcall(anim.clear)
  for key, value in pairs(anim.group()[1]) do
    default[key] = value
  end
  default.schedule.group = default
end

-- Plays an episode. `run` has a furnished `folder`, a `count` of its `calls`, and
-- `report(problem)`; and may have `trace(line)` with `show(value)`.
return function(seed, run)
  local random, threads = support.random(seed), anim.threads()
  local self = setmetatable({ random = random, pool = {}, given = {}, subjects = {} }, Episode)
  for key, value in pairs(run) do
    self[key] = value
  end
  self.spite, self.lawless = pick(random, { 0.05, 0.15, 0.3, 0.6 }), random() < 0.15
  function self.supplier(kind)
    return self:supply(kind)
  end
  for i = 1, SUBJECTS do
    local call = pick(random, examples.calls)
    self.subjects[i] = call.kind or pick(random, examples.kinds)
  end
  for _ = 1, STEPS do
    self:step()
  end
  self.callbacks = math.huge
  if self.lawless then
    renew_default_group()
  else
    anim.clear()
  end
  anim.threads(threads)
end
