local anim = require "anim"

local function never()
  return false
end

local function nothing() end

-- The frame at which a scene's dot is first marked, going frame by frame; a long seek must agree.
local function marked_at(make, last)
  local stepped, sought, found = make(), make(), nil
  for frame = 0, last or 100 do
    found = found or stepped:seek(frame):find("dot").y == 1 and frame or nil
  end
  assert.equal(stepped:seek(last or 100):find("dot").data, sought:seek(last or 100):find("dot").data)
  assert.equal(0, sought:seek(assert(found) - 1):find("dot").y)
  return found
end

-- `prepare` starts things, and gives what to wait for.
local function waiting(prepare, keys)
  return function()
    local dot = { name = "dot", circle = 1, x = 0, y = 0 }
    local description = { fps = 10, duration = 10, actors = { dot } }
    function description.script(stage)
      anim.wait(prepare(dot, stage))
      dot.y, dot.data = 1, stage:time()
    end
    for key, value in pairs(keys and keys(dot) or {}) do
      description[key] = value
    end
    return anim.scene(description)
  end
end

local function far(dot)
  return function()
    return dot.x >= 49.5
  end
end

local function slide(dot)
  anim.to(dot, 10, { x = 100 }):ease("linear")
  return far(dot)
end

describe("a scene's wait for a condition", function()
  -- stylua: ignore
  local WAYS = {
    ["a tween"] = slide,
    ["a timer"] = function(dot) anim.timer(5, function() dot.x = 50 end) return far(dot) end,
    ["an endless timer"] = function(dot) anim.every(1, function() dot.x = dot.x + 10 end) return far(dot) end,
    ["a timeline"] = function(dot)
      anim.add(anim.timeline({ { dot, 10, { x = 100 }, ease = "linear" } }))
      return far(dot)
    end,
    ["another script"] = function(dot) anim.script(function() anim.wait(5) dot.x = 50 end) return far(dot) end,
    ["a script that first waits for the player"] = function(dot)
      anim.script(function() anim.wait(never) anim.wait(3) dot.x = 50 end)
      return far(dot)
    end,
    ["an update"] = function(dot) function dot.update(_, dt) dot.x = dot.x + 10.3 * dt end return far(dot) end,
    ["a motion"] = function(_, stage)
      local motion = anim.motion(anim.path({ { { 0, 0 } }, { { 102, 0 } } }), 10)
      return far(stage:add({ circle = 1, motion = motion }))
    end,
    ["an endless timeline"] = function(dot)
      anim.add(anim.timeline({ { dot, 10, { x = 100 }, ease = "linear" } }):loop())
      return far(dot)
    end,
    ["an endless tween"] = function(dot) anim.to(dot, 10, { x = 100 }):ease("linear"):loop() return far(dot) end,
    ["the time"] = function(_, stage) return function() return stage:time() > 4.95 end end,
  }
  for way, prepare in pairs(WAYS) do
    it("wakes when it is met by " .. way, function()
      assert.equal(50, marked_at(waiting(prepare)))
    end)
  end

  it("wakes past the duration, and sets one that is missing", function()
    local function lasting(seconds)
      return waiting(slide, function()
        return { duration = seconds }
      end)
    end
    assert.equal(50, marked_at(lasting(3)))
    local scene = anim.scene(function()
      local dot = { circle = 1, x = 0 }
      anim.script(function()
        anim.timer(200, function()
          dot.x = 50
        end)
        anim.wait(far(dot))
        anim.wait(1)
      end)
      return { fps = 10, actors = { dot } }
    end)
    assert.near(201, scene.duration, 1e-9)
  end)

  it("times out for the player while other things play, even if those would raise later", function()
    local scene = waiting(function(dot)
      slide(dot)
      anim.every(0.5, nothing)
      anim.timer(30, error)
      anim.script(function()
        anim.wait(never)
      end)
      return never
    end)
    assert.equal(20, marked_at(scene))
  end)

  it("times out only the part that the scene does not meet", function()
    assert.equal(
      50,
      marked_at(waiting(function(dot)
        return slide(dot), never
      end))
    )
  end)

  it("leaves no trace of looking ahead in a table's outer variables", function()
    local open, frames, dot = false, 0, { name = "dot", circle = 1, y = 0 }
    function dot.update()
      frames = frames + 1
    end
    local function script()
      anim.timer(5, function()
        open = true
      end)
      anim.wait(function()
        return open
      end)
      dot.y = 1
    end
    local scene = anim.scene({ fps = 10, actors = { dot }, script = script })
    for frame = 0, 60 do
      scene:seek(frame)
      assert.same({ frame < 50 and 0 or 1, frame + 1 }, { dot.y, frames })
    end
  end)

  it("waits for what is under way in a table that cannot start again", function()
    local fader, dot = anim.fader({ teardown = 1 }), { circle = 1, x = 0, y = 0 }
    local function script()
      fader:despawn(0)
      anim.wait(slide(dot))
      dot.y = 1
      anim.wait(never)
      dot.y = 2
    end
    local scene =
      anim.scene({ fps = 10, duration = 9, actors = { dot, { circle = 1, fader = fader } }, script = script })
    for frame = 0, 80 do
      scene:seek(frame)
      assert.equal(frame < 50 and 0 or frame < 70 and 1 or 2, dot.y)
    end
  end)

  local function dialogue(lines, busy)
    local counts = { runs = 0, polls = 0 }
    local scene = anim.scene(function()
      local dot = { name = "dot", circle = 1, x = 0 }
      counts.runs = counts.runs + 1
      anim.script(function()
        busy()
        for line = 1, lines do
          anim.wait(function()
            counts.polls = counts.polls + 1
          end)
          dot.x = line
        end
      end)
      return { fps = 10, duration = 2 * lines, actors = { dot } }
    end)
    assert.equal(lines - 1, scene:seek(20 * lines - 1):find("dot").x)
    assert.equal(lines, scene:seek(20 * lines):find("dot").x)
    return counts
  end

  it("does not look ahead when nothing is playing", function()
    assert.equal(1, dialogue(50, nothing).runs)
  end)

  it("bounds the cost of many waits", function()
    local counts = dialogue(1000, function()
      anim.every(100, nothing)
    end)
    assert.is_true(counts.polls < 600000)
  end)
end)
