-- Finds breaches of the layers in docs/architecture.md. Sources are given by name, such as "time.group".
local layers = {}

-- These stand above the back ends, and below the command.
local PUBLIC = { init = true, love = true, render = true, figure = true }

-- These load other people's modules, whose names are known only when they run.
local LOADERS = { ["native.loader"] = true, ["native.old_luajit"] = true, ["io.json"] = true, ["scene.program"] = true }

local function folder_of(name)
  return name:match("^[^.]*")
end

local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- Gives the code with no comments, and with each string as `$n`; and the list of those strings.
local function scan(source)
  local code, strings, at = {}, {}, 1
  while true do
    local first = source:find("[-\"'[]", at)
    code[#code + 1] = source:sub(at, first and first - 1)
    if not first then
      return table.concat(code), strings
    end
    local mark, last = source:sub(first, first), first
    local dashes, level = source:match("^(%-?%-?)%[(=*)%[", first)
    if level and #dashes ~= 1 then
      last = select(2, source:find("]" .. level .. "]", first, true))
    elseif source:find("^%-%-", first) then
      last = select(2, source:find("[^\n]*", first))
    elseif mark == '"' or mark == "'" then
      repeat
        last = source:find("[\\" .. mark .. "]", last + (source:sub(last, last) == "\\" and 2 or 1))
      until source:sub(last, last) == mark
      strings[#strings + 1] = source:sub(first + 1, last - 1)
      code[#code + 1] = "$" .. #strings
    else
      code[#code + 1] = mark
    end
    at = last + 1
  end
end

-- The library's modules that one may load, wherever in it the `require` stands. A computed name may be any
-- module under its fixed part or, where that is only the root, any that a string in the file names.
local function uses_of(name, sources, wrong)
  local code, strings = scan(sources[name])
  local used = {}
  code = code:gsub("pcall%(require,", "require("):gsub("require%s*(%$%d+)", "require(%1)")
  for written in code:gmatch("%f[%w_.]require%s*(%b())") do
    local argument = written:gsub("settings%.root", "root"):gsub("[%s()]", "")
    local index, rest = argument:match("^root%.%.%$(%d+)(.*)")
    local fixed = index and strings[tonumber(index)]:sub(2)
    local literal = strings[tonumber(argument:match("^%$(%d+)$"))]
    if argument == "root" then
      used.init = true
    elseif rest == "" then
      used[fixed] = true
    elseif fixed == "" then
      for _, text in ipairs(strings) do
        used[text] = text:find(".", 1, true) and sources[text] and true or used[text]
      end
    elseif fixed then
      for other in pairs(sources) do
        used[other] = other ~= name and other:sub(1, #fixed) == fixed or used[other]
      end
    elseif literal and folder_of(literal) == "anim" or not (literal or LOADERS[name]) then
      wrong[#wrong + 1] = name .. " has a require that does not start from the root"
    end
  end
  return sorted_keys(used)
end

local function find_cycles(uses, wrong)
  local path, place, done = {}, {}, {}
  local function visit(name)
    if place[name] then
      wrong[#wrong + 1] = "a cycle: " .. table.concat(path, " > ", place[name]) .. " > " .. name
    elseif uses[name] and not done[name] then
      path[#path + 1] = name
      place[name] = #path
      for _, used in ipairs(uses[name]) do
        visit(used)
      end
      path[#path], place[name], done[name] = nil, nil, true
    end
  end
  for _, name in ipairs(sorted_keys(uses)) do
    visit(name)
  end
end

-- Gives what is wrong with the modules' uses of each other, and how many uses there are.
function layers.check_uses(sources, order)
  local wrong, rank, uses, count = {}, {}, {}, 0
  for i, folder in ipairs(order) do
    rank[folder] = i
  end
  local function rank_of(name)
    return PUBLIC[name] and rank.cli - 0.5 or name:find(".", 1, true) and rank[folder_of(name)]
  end
  for _, name in ipairs(sorted_keys(sources)) do
    uses[name] = uses_of(name, sources, wrong)
    if not rank_of(name) then
      wrong[#wrong + 1] = name .. " is in no layer"
    end
    for _, used in ipairs(uses[name]) do
      count = count + 1
      if not sources[used] then
        wrong[#wrong + 1] = name .. " uses " .. used .. ", which is no module"
      elseif (rank_of(used) or 0) > (rank_of(name) or math.huge) then
        wrong[#wrong + 1] = name .. " uses " .. used .. ", of a later layer"
      end
    end
  end
  find_cycles(uses, wrong)
  return wrong, count
end

-- How a folder shows that a private name is its own.
local DECLARATIONS = { "[{,]%s*(_%l[%w_]*)%s*=[^=]", "self%.(_%l[%w_]*)[^\n=()]* = ", "function [%w_]+[.:](_%l[%w_]*)" }

-- Gives the private fields and methods that are used outside their folder, and how many uses there are.
-- Two folders may each declare one name, so long as they do not use it on variables of one name.
function layers.check_privacy(sources)
  local declared, users, uses, wrong = {}, {}, {}, {}
  local function note(key, folder)
    users[key] = users[key] or {}
    users[key][folder] = true
  end
  for name, source in pairs(sources) do
    local folder, code, strings = folder_of(name), scan(source)
    local function as_field(holder, index)
      local key = strings[tonumber(index)]
      return key:find("^_%l") and holder .. "." .. key or nil
    end
    code = code:gsub("([%w_]*)%[%$(%d+)%]", as_field):gsub("raw[gs]et%(([%w_.]+), %$(%d+)", as_field)
    for _, pattern in ipairs(DECLARATIONS) do
      for field in code:gmatch(pattern) do
        declared[folder .. field] = true
        note(field, folder)
      end
    end
    for field in source:gmatch("%-%-%-@field [%a ]-(_%l[%w_]*)") do
      declared[folder .. field] = true
      note(field, folder)
    end
    for at, field in code:gmatch("()[.:](_%l[%w_]*)") do
      local holder = code:sub(math.max(1, at - 40), at - 1):match("[%w_]*$")
      uses[#uses + 1] = { name = name, holder = holder, field = field }
      note(field, folder)
      note(holder .. "." .. field, folder)
    end
  end
  for _, use in ipairs(uses) do
    local text = use.holder .. "." .. use.field
    local is_foreign = not declared[folder_of(use.name) .. use.field] and sorted_keys(users[use.field])[2]
    if is_foreign or use.holder ~= "self" and sorted_keys(users[text])[2] then
      wrong[use.name .. " uses " .. text] = true
    end
  end
  return sorted_keys(wrong), #uses
end

-- Gives the lines of C files, by name, that include Lua or the binding.
function layers.check_includes(sources)
  local wrong = {}
  for _, name in ipairs(sorted_keys(sources)) do
    for header in sources[name]:gmatch('#%s*include%s*["<]([^">]+)') do
      local path = "/" .. header
      if path:find("/lua[^/]*%.h") or path:find("/lauxlib%.h") or path:find("/bind/") then
        wrong[#wrong + 1] = name .. " includes " .. header
      end
    end
  end
  return wrong
end

-- Gives those of the paths that stand directly in a folder.
function layers.loose_files(paths, folder)
  local loose = {}
  for _, path in ipairs(paths) do
    loose[#loose + 1] = path:match("^(.*)/") == folder and path or nil
  end
  return loose
end

return layers
