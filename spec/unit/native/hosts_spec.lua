local process = require "spec.support.process"

-- Uses each layer, and prints results and errors.
local PROGRAM = [[
  local anim = require "anim"
  local ball, log = { x = 0, tint = { 0, 0 } }, {}
  anim.to(ball, 1, { x = 10, tint = { 1, 2 } }):ease("quad_in"):oncomplete(function() log[1] = "done" end)
  anim.script(function() anim.wait(0.25) ball.y = 3 end)
  anim.update(0.5)
  print(ball.x, ball.y, ball.tint[2])
  anim.update(0.5)
  print(log[1], anim.path({ { { 0, 0 } }, { { 4, 2 } } }):at(0.5))
  local hero = anim.character(anim.humanoid())
  hero:dance(anim.routines.groove)
  hero:update(0.3)
  local pose = anim.routine(anim.routines.groove):apply(anim.humanoid():pose(), 0.3)
  print(("%.5f"):format(pose:rotation("hips")))
  print(anim.stage and anim.scene and anim.climber and anim.load_model and anim.load_sheet and anim.timeline and true)
  print(pcall(function() anim.motion({ { { 0, 0 } }, { { 1, 1 } } }, 1, { lop = true }) end))
  anim.script(function() anim.wait(1) error("from a script", 0) end)
  print((select(2, pcall(anim.update, 2)):match("from a script")))
]]

local TRIMS = {
  "debug = nil",
  "debug = {}",
  "debug = { traceback = debug.traceback }",
  "os = nil",
  "os = { time = os.time }",
  "load, loadstring = nil",
  "load = function() error('not allowed') end loadstring = load",
  "debug, os, io, load, loadstring, loadfile, dofile, setfenv, getfenv = nil",
}

describe("in a host #once", function()
  local expected
  lazy_setup(function()
    local ok
    expected, ok = process.run_lua(PROGRAM)
    assert.is_true(ok, expected)
  end)

  for _, trim in ipairs(TRIMS) do
    it("gives the same results after " .. trim, function()
      assert.equal(expected, (process.run_lua(trim .. " " .. PROGRAM)))
    end)
  end

  it("says that a scene file needs a compiler", function()
    local output = process.run_lua([[load, loadstring = nil print(pcall(require("anim").parse_scene, "return {}"))]])
    assert.matches("^false.*this host cannot compile Lua", output)
  end)
end)
