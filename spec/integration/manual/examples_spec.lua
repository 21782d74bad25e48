local anim = require "anim"
local files = require "spec.support.files"
local lfs = require "lfs"
local read_gif = require "spec.support.pictures.gif"
local render = require "anim.render"
local rig = require "spec.support.bodies.rig"

local function load(name)
  return anim.load_scene("examples/" .. name .. ".lua")
end

describe("the example #once", function()
  for file in lfs.dir("examples") do
    local name = file:match("^(.*)%.lua$")
    if name then
      it(name .. " runs to its end, and gives a frame the same bytes after going back", function()
        local scene = load(name)
        local middle = math.floor(scene.frames * 0.6)
        local alone = render.frame(scene, middle):bytes()
        assert.is_true(alone ~= alone:sub(1, 4):rep(#alone / 4), "the picture is blank")
        render.frame(scene, scene.frames - 1)
        assert.equal(scene.frames == 1, render.frame(scene, 0):bytes() == alone)
        assert.is_true(render.frame(scene, middle):bytes() == alone)
        scene:close()
      end)
    end
  end

  for _, name in ipairs({ "demo", "routines", "sprite", "svg_path" }) do
    it(name .. " loops", function()
      local scene, changed = load(name), 0
      local first, again = render.frame(scene, 0):bytes(), render.frame(scene, scene.frames):bytes()
      for i = 1, #first, 4 do
        changed = changed + (math.abs(first:byte(i) - again:byte(i)) > 16 and 1 or 0)
      end
      assert.is_true(changed < 20, changed .. " pixels differ")
    end)
  end

  it("demo lasts 8 seconds, moves in every frame, and makes a small GIF", function()
    local bytes
    files.in_folder(function(folder)
      render.save(load("demo"), folder .. "/demo.gif")
      bytes = files.read(folder .. "/demo.gif")
    end)
    local gif = read_gif(bytes)
    assert.same({ 800, true }, { gif.ticks, gif.loops })
    assert.is_true(#bytes < 1.8e6)
    for _, frame in ipairs(gif) do
      assert.is_true(frame.box[3] > 100)
    end
  end)

  it("cutscene lasts as long as its script", function()
    local scene = load("cutscene")
    assert.equal(math.ceil((scene.lines[4].finish + 2.5) * 30), scene.frames) -- Mira walks off after the last line
    assert.near(scene.lines[4].finish + 1.5, scene.audio[1].stop, 1e-9)
  end)

  it("character has a walk whose feet keep their place while they are flat on the floor", function()
    local model = anim.parse_model((require "examples.character.walker"))
    local walk, pose = model.clips[1], model.skeleton:pose()
    local early = rig.place(walk:apply(pose, 0.15 * walk.duration), "foot_l")
    local late = rig.place(walk:apply(pose, 0.35 * walk.duration), "foot_l")
    assert.near(0, rig.distance(early, late), 0.005)
    assert.near(0.08, late[2], 0.005)
  end)
end)
