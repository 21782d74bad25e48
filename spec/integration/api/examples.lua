-- A valid call of every public function and method, for the record of the API and for the fuzzer.
-- Each part in calls/ has `makers`, which make an object of each kind, and `calls`. A call is a name
-- and its arguments, less a method's self. Its `file` is the index of an argument that names a file.
local mark = require "spec.integration.api.mark"
local support = require "spec.support"

local examples = { calls = {}, makers = {}, kinds = {} }

examples.modules = { anim = require "anim", render = require "anim.render", figure = require "anim.figure" }

-- Adds a part of calls/.
function examples.add(name)
  local part = require("spec.integration.api.calls." .. name)
  for kind, make in pairs(part.makers) do
    examples.makers[kind], examples.kinds[#examples.kinds + 1] = make, kind
  end
  for _, row in ipairs(part.calls) do
    local kind, method = row[1]:match("^([%a_]+):(.*)")
    local call = { name = row[1], kind = kind, method = method, file = row.file, args = { support.unpack(row, 2) } }
    if kind then
      table.insert(call.args, 1, mark.a[kind])
      call.file = row.file and row.file + 1
    end
    examples.calls[#examples.calls + 1] = call
  end
  table.sort(examples.kinds)
end

for _, name in ipairs({ "time", "space", "bodies", "pictures" }) do
  examples.add(name)
end

-- The names in a table, sorted.
function examples.names(holder)
  local names = {}
  for key in next, holder do
    names[#names + 1] = type(key) == "string" and key or nil
  end
  table.sort(names)
  return names
end

-- The keys of a list with names in it, in an order that is the same in each run.
function examples.keys(holder)
  local keys = examples.names(holder)
  local count = #keys
  for key in next, holder do
    keys[#keys + 1] = type(key) == "number" and key or nil
  end
  local numbers = { support.unpack(keys, count + 1) }
  table.sort(numbers)
  for i, number in ipairs(numbers) do
    keys[count + i] = number
  end
  return keys
end

-- The kind of one of the library's objects, such as "Path".
function examples.kind_of(value)
  local name = rawget(debug.getmetatable(value) or {}, "__name")
  return type(name) == "string" and name:match("^anim%.(.*)") or nil
end

-- The function that a call names. `object` is of a method's kind.
function examples.find(call, object)
  if call.kind then
    return object[call.method]
  end
  local found = examples.modules
  for word in call.name:gmatch("[^.]+") do
    found = found[word]
  end
  return found
end

-- Copies arguments, with `supply(kind)` for each stand-in. `visit(holder, key, original)` is told of
-- each place in the copy.
function examples.fill(template, supply, visit)
  local copy = {}
  for _, key in ipairs(examples.keys(template)) do
    local value = template[key]
    local kind = mark.kind(value)
    copy[key] = value
    if kind then
      copy[key] = supply(kind)
    elseif type(value) == "table" then
      copy[key] = examples.fill(value, supply, visit)
    end
    if visit then
      visit(copy, key, value)
    end
  end
  return copy
end

-- A supply that makes one object of each kind, when it is first wanted. Files go in `folder`.
function examples.supply(folder)
  local made = {}
  local function supply(kind)
    made[kind] = made[kind] or examples.makers[kind](supply, folder)
    return made[kind]
  end
  return supply
end

-- Keeps the file that a call reads or writes inside a folder.
function examples.confine(call, args, folder)
  local name = call.file and args[call.file]
  if type(name) == "string" then
    args[call.file] = folder .. "/" .. name:gsub("/", "_")
  end
end

-- Writes the files that the calls read.
function examples.furnish(folder)
  local files = require "spec.support.files"
  for _, name in ipairs({ "model", "scene", "sheet", "svg", "image", "font", "tempo" }) do
    for _, call in ipairs(examples.calls) do
      if call.name == "anim.parse_" .. name then
        files.write(folder .. "/" .. name, examples.fill(call.args, examples.supply(folder))[1])
        break
      end
    end
  end
end

return examples
