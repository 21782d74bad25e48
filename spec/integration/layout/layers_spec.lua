-- The direction of the dependencies, as docs/architecture.md draws them.
local files = require "spec.support.files"
local process = require "spec.support.process"

-- Any other part is below the stage.
local LEVELS = { cli = 4, love = 3, render = 3, figure = 3, backend = 3, scene = 2, stage = 1 }

local function level_of(module)
  return LEVELS[module] or LEVELS[module:match("^[%w_]+")] or 0
end

describe("the Lua modules #once", function()
  it("use nothing above them", function()
    local seen, wrong = 0, {}
    for name in process.run("find lua/anim -name '*.lua'"):gmatch("lua/anim/(%S+)%.lua") do
      local source, level = files.read("lua/anim/" .. name .. ".lua"), level_of((name:gsub("/", ".")))
      for _, pattern in ipairs({ 'root %.%. "%.([%w_][%w_.]*)"', '%f[%w]part%("([%w_.]+)"%)' }) do
        for used in source:gmatch(pattern) do
          seen, wrong[#wrong + 1] = seen + 1, level_of(used) > level and name .. " uses " .. used or nil
        end
      end
      if level < LEVELS.cli and source:find("require(root)", 1, true) then
        wrong[#wrong + 1] = name .. " uses the public names"
      end
    end
    assert.same({}, wrong)
    assert.is_true(seen > 500)
  end)
end)
