-- Feeds a parser with changed copies of good files, and judges what it does with them.
-- A target has `call`, `seeds`, `samples` (a pattern of file names), `parse` and `use`, and either a
-- `format` for mutate.text or its own `mutate`. It may set its own `slow_seconds`.
local files = require "spec.support.files"
local lfs = require "lfs"
local mutate = require "spec.robustness.fuzz.mutate"
local support = require "spec.support"

local fuzz = {}

local SMALL, LARGEST_SAMPLE = 3000, 500000
-- What Lua itself says, which tells a user nothing about the file.
local RAW = { "attempt to ", "bad argument #", "stack overflow", "not enough memory", "too complex", "%.lua:%d+:" }

local function sorted_names(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = not name:find("^%.") and name or nil
  end
  table.sort(names)
  return names
end

-- The targets' names.
function fuzz.names()
  local names = sorted_names("spec/robustness/fuzz/targets")
  for i, name in ipairs(names) do
    names[i] = name:gsub("%.lua$", "")
  end
  return names
end

local function add_samples(corpus, target, folder)
  for _, name in ipairs(sorted_names(folder)) do
    local path = folder .. "/" .. name
    if lfs.attributes(path, "mode") == "directory" then
      add_samples(corpus, target, path)
    elseif name:find(target.samples) and lfs.attributes(path, "size") <= LARGEST_SAMPLE then
      local bytes = files.read(path)
      corpus[#corpus + 1] = not target.adopt and bytes or target.adopt(bytes, folder)
    end
  end
end

-- Gives what is wrong, if anything is, and whether the input parsed.
function fuzz.judge(target, input)
  local parsed, result = pcall(function()
    return (target.parse(input))
  end)
  if parsed then
    local used, problem = pcall(target.use, result)
    return not used and tostring(problem) or nil, true
  end
  local cause = tostring(result):match("^[^:]*fuzz[^:]*%.lua:%d+: " .. target.call .. ":(.*%a.*)")
  for _, raw in ipairs(RAW) do
    cause = cause and not cause:find(raw) and cause
  end
  return not cause and "a raw error: " .. tostring(result) or nil, false
end

-- Gives a function that makes the next input, and the list that it draws on, which may be added to.
function fuzz.inputs(target, seed, samples)
  local random, corpus, given = support.random(seed), { support.unpack(target.seeds) }, 0
  if samples and target.samples then
    add_samples(corpus, target, samples)
  end
  local originals = #corpus
  -- Small inputs run faster, and the originals are not left behind.
  local function choose()
    local input = corpus[random.int(1, random() < 0.3 and originals or #corpus)]
    return random() * #input <= SMALL and input or choose()
  end
  return function()
    given = given + 1
    if given <= originals then
      return corpus[given]
    end
    return (target.mutate or mutate.text)(random, choose(), target.format, choose())
  end,
    corpus
end

return fuzz
