-- The public API is what the record in api/ says, and the manual and the annotations cover it.
local examples = require "spec.integration.api.examples"
local love = require "spec.support.love"
local process = require "spec.support.process"
local record = require "spec.integration.api"

local function holds(part)
  it(("is as api/%s.txt records"):format(part), function()
    local broken, new = record.compare(part)
    assert(not broken[1], "a break: these no longer hold\n" .. table.concat(broken, "\n"))
    assert(not new[1], "not recorded: make these private, or run `make api`\n" .. table.concat(new, "\n"))
  end)
end

-- Gives those of the recorded names that match `pattern`, for which `has(name)` fails.
local function missing(pattern, has)
  local names = {}
  for name in ("\n" .. record.read("lua") .. record.read("love")):gmatch(pattern) do
    names[#names + 1] = not (name:find("__") or has(name)) and name or nil
  end
  return names
end

describe("the public API #once", function()
  holds("lua")
  holds("c")
  holds("command")

  it("has an example of each call, which the fuzzer uses too", function()
    local recorded = record.read("lua") .. record.read("love")
    local called = {}
    for name in recorded:gmatch("\n([%w_.:]+)%(") do
      called[name] = true
    end
    for _, call in ipairs(examples.calls) do
      called[call.name] = true
    end
    local function has(name)
      return called[name] or called[name:gsub("^LoveCanvas", "Canvas")]
    end
    assert.same({}, missing("\n([%w_.:]+): function", has))
  end)

  it("is all in the manual, and in the annotations", function()
    local source, words, annotated = process.run("find lua -name '*.lua' -exec cat {} +"), {}, {}
    for word in process.run("cat docs/*.md"):gmatch("[%w_]+") do
      words[word] = true
    end
    for _, pattern in ipairs({
      "function [%w_.]+[.:]([%w_]+)%(",
      "@field ([%w_]+)",
      "@type fun[^\n]*\n[%w_]+%.([%w_]+)",
    }) do
      for name in source:gmatch(pattern) do
        annotated[name] = true
      end
    end
    local function in_manual(name)
      return words[name] or words[name:gsub("_[lr]$", "")]
    end
    local function declared(name)
      return annotated[name]
    end
    assert.same({}, missing("[.:]([%w_]+): %a+%f[\n]", in_manual))
    assert.same({}, missing("takes the key ([%w_]+)", in_manual))
    assert.same({}, missing("[.:]([%w_]+): function", declared))
  end)
end)

love.describe(describe, "the public API in LÖVE", function()
  holds("love")
end)
