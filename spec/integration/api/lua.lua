-- Finds the public Lua names by using the library: what the modules and objects hold, what each
-- example call gives, and which keys and built-in names are accepted.
local anim = require "anim"
local check = require "anim.base.check"
local examples = require "spec.integration.api.examples"
local files = require "spec.support.files"
local mark = require "spec.integration.api.mark"
local process = require "spec.support.process"
local support = require "spec.support"

local NONSENSE = "zzqq"

local function words_in(command, ...)
  local text, words = process.run(command), {}
  for _, pattern in ipairs({ ... }) do
    for word in text:gmatch(pattern) do
      words[word] = true
    end
  end
  return words
end

local function is_public(name)
  return name == "__call" or name == "__close" or not name:find("^_")
end

local function type_of(value)
  return examples.kind_of(value) or type(value)
end

-- A plain table's fields, and those of the first item of a list.
local function add_fields(add, label, holder, depth)
  if type(holder) ~= "table" or depth == 0 then
    return
  elseif holder[1] and not examples.kind_of(holder) then
    return not examples.kind_of(holder[1]) and add_fields(add, label .. "[]", holder[1], depth)
  elseif examples.kind_of(holder) == "Scene" then
    assert(holder.audio) -- its lists are made at the first read
  end
  for _, name in ipairs(examples.names(holder)) do
    if is_public(name) then
      add("%s.%s: %s", label, name, type_of(holder[name]))
      add_fields(add, label .. "." .. name, not examples.kind_of(holder[name]) and holder[name], depth - 1)
    end
  end
end

local function add_object(add, kind, object)
  local class = debug.getmetatable(object) or {}
  local methods = rawget(class, "methods") or class
  -- On the FFI route, a method is written when it is first read.
  for _, name in ipairs(examples.names((getmetatable(methods) or {}).makers or {})) do
    assert(methods[name])
  end
  for _, name in ipairs(examples.names(methods)) do
    if is_public(name) then
      add("%s:%s: %s", kind, name, type(methods[name]))
    end
  end
  add_fields(add, kind, object, 2)
end

-- Makes a call inside a script, where waits are allowed. Gives what pcall does.
local function try(call, args)
  local results, fn = { true, n = 1 }, examples.find(call, args[1])
  local function run()
    results = (function(...)
      return { n = select("#", ...), ... }
    end)(pcall(fn, support.unpack(args)))
  end
  if call.name:find("^anim%.wait") or call.method == "choose" then
    anim.group():script(run)
  else
    run()
  end
  return results
end

local function prepare(call, folder)
  local args = examples.fill(call.args, examples.supply(folder))
  examples.confine(call, args, folder)
  return args
end

-- The keys that the table at `route` in a call's arguments may have, if it refuses others.
local function add_keys(add, call, route, label, folder, candidates)
  local args, holder
  local function refuses(key)
    if not args then
      args = prepare(call, folder)
      holder = args
      for _, step in ipairs(route) do
        holder = holder[step]
      end
    end
    local before = holder[key]
    holder[key] = before == nil and io.stdin or before
    local results = try(call, args)
    holder[key], args = before, not results[1] and args or nil
    return not results[1] and tostring(results[2]):find(('unknown %%a+ "%s"'):format(key)) ~= nil
  end
  -- The keys that Lua code checks are those among which it looks for a near miss.
  local hint, words = check.hint, check.copy(candidates)
  function check.hint(word, names)
    for _, name in ipairs(names) do
      words[name] = name:find("^%a[%w_]*$") and true or nil
    end
    return hint(word, names)
  end
  local closed = refuses(NONSENSE)
  check.hint = hint
  for word in pairs(closed and words or {}) do
    if not refuses(word) then
      add("%s takes the key %s", label, word)
    end
  end
end

local function add_call(add, call, folder, candidates, seen)
  local args = prepare(call, folder)
  local name = call.kind and (call.kind:find("^%u") and call.kind or type_of(args[1])) .. ":" .. call.method
  local results, given, gives = try(call, args), {}, {}
  name = name or call.name
  for i = call.kind and 2 or 1, #args do
    given[#given + 1] = type_of(args[i])
  end
  for i = 2, results.n do
    gives[i - 1] = type_of(results[i])
  end
  while gives[#gives] == "nil" do
    gives[#gives] = nil
  end
  if results[1] then
    add("%s(%s) gives %s", name, table.concat(given, ", "), gives[1] and table.concat(gives, ", ") or "nothing")
    -- An actor, or a game's own player, holds whatever it was given.
    if not (name:find("^Stage:") or rawequal(results[2], args[#args])) then
      add_fields(add, gives[1] == "table" and name .. "()" or gives[1], results[2], gives[1] == "table" and 1 or 2)
    end
  end
  local function visit(template, route, label)
    if route[1] and not seen[label .. table.concat(examples.names(template))] then
      seen[label .. table.concat(examples.names(template))] = true
      add_keys(add, call, route, label, folder, candidates)
    end
    for key, value in pairs(template) do
      if type(value) == "table" and not mark.kind(value) then
        local step = type(key) == "string" and "." .. key or "[]"
        local deeper = { support.unpack(route) }
        deeper[#deeper + 1] = key
        visit(value, deeper, route[1] and label .. step or ("%s #%d"):format(name, call.kind and key - 1 or key))
      end
    end
  end
  visit(call.args, {}, name)
end

-- Each kind of built-in name, and a call that raises for any other.
-- stylua: ignore
local CHOICES = {
  ["a role"] = function(word) anim.skeleton({ { name = "joint" }, roles = { [word] = 1 } }) end,
  ["a pace"] = function(word) anim.path({ { { 0, 0 } }, { { 1, 1 } }, pace = word }) end,
  ["a coordinate"] = function(word) anim.path({ { { 0, 0 } }, { { word, 1 } } }) end,
  ["a second coordinate"] = function(word) anim.path({ { { 0, 0 } }, { { 1, word } } }) end,
  ["a pose"] = function(word) anim.humanoid():pose(word) end,
  ["a flipbook's mode"] = function(word) anim.flipbook({ texture = { frames = 1, mode = word } }) end,
  ["a direction"] = function(word) anim.grid({ width = 1, height = 1, tags = { t = { 1, 1, direction = word } } }) end,
  ["a filter"] = function(word) anim.actor({ image = anim.image(1, 1), filter = word }) end,
  ["an alignment"] = function(word) anim.actor({ text = "", align = word }) end,
  ["a sort"] = function(word) anim.stage({ layers = { { sort = word } } }) end,
  ["a move"] = function(word)
    anim.climb({ zones = { z = { 0, 1 } }, { name = "n", zone = "z", moves = { word } } })
  end,
}

local function add_choices(add, words, recorded)
  local function offer(what, accept, word)
    if pcall(accept, word) then
      add('"%s" is %s', word, what)
    end
  end
  local climb = anim.climb(anim.climbs.default)
  for word in pairs(words) do
    for what, accept in pairs(CHOICES) do
      offer(what, accept, word)
    end
    offer("a built-in climb", function()
      climb:start(word, { from = { 0, 0 }, to = { 1, 1 } })
    end, word)
  end
  for word in pairs(words_in("cat src/core/ease/names.c src/core/ease/ease.h", '"([%l-]+)"', " X%((%l+)")) do
    for _, form in ipairs({ "%s", "%s_in", "%s_out", "%s_in_out", "%s_out_in", "steps(2, %s)" }) do
      offer("an easing", anim.ease, form:format(word))
    end
  end
  for word in recorded:gmatch('"([^"\n]+)" is an easing') do
    offer("an easing", anim.ease, word)
  end
end

-- Calls `add(format, ...)` for each fact. `recorded` is the record so far, whose names are tried
-- besides those in the source. In LÖVE, only the adapter's facts are given.
return function(add, recorded)
  local words = words_in("cat $(find lua/anim src/bind -name '*.lua' -o -name '*.c')", '"(%l[%l%d_]*)"')
  local keys = words_in("grep -rh BIND_ src", "BIND_FIELD%([%w_]+, ([%w_]+)", 'BIND_KEY%("([%w_]+)', '{"([%w_]+)",')
  for word in pairs(words_in("grep -h '^  [a-z]' src/include/anim/*.h", "([%l_]+)[,;%[]")) do
    keys[word] = true
  end
  for word in pairs(words_in("cat lua/anim/init.lua lua/anim/love.lua", "[%w_]+")) do
    words[word] = true
  end
  for word in recorded:gmatch("%l[%w_]*") do
    words[word] = true
  end
  local in_love, kinds, calls = rawget(_G, "love"), {}, #examples.calls
  if in_love then
    kinds = check.copy(examples.makers)
    examples.add("love")
  else
    add_choices(add, words, recorded)
  end
  for name, module in pairs(examples.modules) do
    for word in pairs(words) do
      local _ = module[word] -- loads it
    end
    if not in_love or name == "anim_love" then
      add_fields(add, name, module, 2)
    end
  end
  files.in_folder(function(folder)
    examples.furnish(folder)
    for _, kind in ipairs(examples.kinds) do
      if kind:find("^%u") and not kinds[kind] then
        add_object(add, kind, examples.supply(folder)(kind))
      end
    end
    local seen = {}
    for i = in_love and calls + 1 or 1, #examples.calls do
      add_call(add, examples.calls[i], folder, keys, seen)
    end
  end)
end
