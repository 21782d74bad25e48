local anim = require "anim"
local raises = require("spec.support").raises

local function steps()
  local dot = { name = "dot", circle = 1, x = 0 }
  local function script(stage)
    for _ = 1, 3 do
      stage:input()
      anim.wait(anim.to(dot, 1, { x = dot.x + 10 }):ease("linear"))
    end
  end
  return { fps = 10, actors = { dot }, script = script }
end

local function x_at(scene, frame)
  return math.floor(scene:seek(frame):find("dot").x + 0.5)
end

describe("stage:input", function()
  it("waits for a press on a stage, and no press counts before it", function()
    local stage = anim.stage()
    assert.is_false(stage:press())
    local wait = stage:input()
    assert.same({ "input" }, { stage:update(9000):waiting() })
    assert.same({ true, false }, { stage:press(), stage:press() })
    stage:update(0)
    assert.is_true(wait:done())
  end)

  it("lasts the timeout in an export, which takes no presses", function()
    local scene = anim.scene(steps)
    assert.near(9, scene.duration, 1e-9)
    assert.is_false(scene:press())
    assert.same({ 0, 5 }, { x_at(scene, 20), x_at(scene, 25) })
  end)
end)

describe("an interactive scene", function()
  local scene
  before_each(function()
    scene = anim.scene(steps, { interactive = true })
    scene:seek(50)
    assert.is_true(scene:press())
    scene:seek(70):press()
  end)

  it("keeps its presses when it goes back", function()
    assert.same({ 20, 0, 5, 15 }, { x_at(scene, 200), x_at(scene, 50), x_at(scene, 55), x_at(scene, 75) })
  end)

  it("drops the later ones at a new press, but not at one that nothing waits for", function()
    scene:seek(55)
    assert.is_false(scene:press())
    assert.equal(20, x_at(scene, 200))
    scene:seek(10)
    scene:press()
    assert.same({ 5, 10 }, { x_at(scene, 15), x_at(scene, 200) })
  end)

  it("keeps a skip", function()
    scene:seek(72)
    scene:skip()
    assert.same({ 12, 30, 0, 30 }, { x_at(scene, 72), x_at(scene, 73), x_at(scene, 0), x_at(scene, 73) })
  end)

  it("is saved as plain data, and resumed in mid-scene", function()
    scene:seek(74)
    local saved, other = scene:save(), anim.scene(steps, { interactive = true })
    assert.same({ frame = 74, fps = 10, inputs = { { frame = 50 }, { frame = 70 } } }, saved)
    assert.equal(74, other:restore(saved))
    assert.same(saved, other:save())
    assert.same({ 14, 20 }, { x_at(other, 74), x_at(other, 200) })
  end)

  it("refuses a save that does not fit, and stays as it was", function()
    local saved = scene:save()
    for message, wrong in pairs({
      ["input 1 does not fit"] = { frame = 9, fps = 10, inputs = { { frame = 1, option = 2 } } },
      ["input 2: frame: expected"] = { frame = 9, fps = 10, inputs = { { frame = 5 }, { frame = 4 } } },
      ["saved at 30 frames a second"] = { frame = 9, fps = 30, inputs = {} },
    }) do
      raises(function()
        scene:restore(wrong)
      end, message)
      assert.same(saved, scene:save())
    end
  end)

  it("waits from its first frame when it has a duration", function()
    local description = steps()
    description.duration = 20
    assert.equal(0, x_at(anim.scene(description, { interactive = true }), 100))
  end)
end)
