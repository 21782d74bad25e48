local anim = require "anim"
local files = require "spec.support.files"
local auto_scene = require "anim.cli.auto_scene.init"
local render = require "anim.render"

local SAMPLES = os.getenv("ANIM_SAMPLES")
local SIZE = { 64, 64 }

local ARM = [[
HIERARCHY
ROOT Arm { OFFSET 0 0 0 CHANNELS 1 Zrotation JOINT Hand { OFFSET 0 500 0 } }
MOTION
Frames: 2
Frame Time: 1
0
90
]]

-- A triangle of the given size, which slides along x by `travel` in a second.
local function sail(size, travel)
  local floats = { 0, 0, 0, size, 0, 0, 0, size, 0, 0, 1, 0, 0, 0, travel, 0, 0 }
  return {
    ["sail.bin"] = anim.buffer(floats):bytes(),
    ["sail.gltf"] = [[{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
      "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
      "animations": [{ "name": "Slide", "samplers": [{ "input": 1, "output": 2 }],
                       "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }],
      "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 },
                    { "bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36 },
                    { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 44 }],
      "bufferViews": [{ "buffer": 0, "byteLength": 68 }], "buffers": [{ "uri": "sail.bin", "byteLength": 68 }] }]],
  }
end

local function with_files(contents, fn)
  files.in_folder(function(folder)
    for name, bytes in pairs(contents) do
      files.write(folder .. "/" .. name, bytes)
    end
    fn(folder .. "/")
  end)
end

-- Checks that what is brighter than the floor keeps off the edges, and gives the longer side of its box.
local function framed(scene, frame)
  local image = render.frame(scene, frame)
  local width, height = image:size()
  local x0, y0, x1, y1 = width, height, -1, -1
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local red, green = image:get(x, y)
      if math.max(red, green) > 0.35 then
        x0, y0, x1, y1 = math.min(x0, x), math.min(y0, y), math.max(x1, x), math.max(y1, y)
      end
    end
  end
  assert(x0 > 0 and y0 > 0 and x1 < width - 1 and y1 < height - 1, "it touches an edge in frame " .. frame)
  return math.max((x1 - x0) / width, (y1 - y0) / height)
end

describe("a fitting scene", function()
  it("goes by what a file holds", function()
    local cases = {
      scene = { "return { actors = {} }", "return {", "return { duration = 2 }" },
      routine = { "return { hip_swing = 0.1 }", "return require('anim').routines.hula" },
      path = { "return { {{0, 0}}, {{1, 1}} }", "return require('anim').svg_path 'M0 0L1 1'" },
      climb = { "return require('anim').climbs.default" },
      renpy = { "# a swoop\n$ swoop = (\n((0, 0),), ((1, 1),))" },
      model = { ARM, sail(1, 1)["sail.gltf"] },
      svg = { "\239\187\191<svg/>", "return { { {{0, 0}}, {{1, 1}} }, { {{2, 0}}, {{1, 1}} } }" },
      sheet = { '{ "frames": [] }', "return { width = 8, height = 8, image = 'a.png' }" },
    }
    for kind, texts in pairs(cases) do
      for _, text in ipairs(texts) do
        with_files({ file = text }, function(folder)
          assert.equal(kind, (auto_scene.kind(folder .. "file")), text)
        end)
      end
    end
  end)

  it("frames a model whatever its units and its travel", function()
    for _, case in ipairs({ { 1e-4, 0 }, { 1, 1 }, { 5000, 1e6 } }) do
      with_files(sail(case[1], case[2]), function(folder)
        local scene = auto_scene.load(folder .. "sail.gltf", { size = SIZE, fps = 10 })
        assert.equal(10, scene.frames)
        for _, frame in ipairs({ 0, 4, 9 }) do
          assert.is_true(framed(scene, frame) > 0.2)
        end
      end)
    end
  end)

  it("shows bare bones for a skeleton that is no human's", function()
    with_files({ ["arm.bvh"] = ARM }, function(folder)
      assert.is_true(framed(auto_scene.load(folder .. "arm.bvh", { size = { 120, 120 } }), 0) > 0.6)
    end)
  end)

  it("loops a routine over all its waves, in whole frames", function()
    with_files({ ["r.lua"] = "return { bpm = 97, arm_beats = 3, arm_swing = 1, hip_swing = 0.1 }" }, function(folder)
      local scene = auto_scene.load(folder .. "r.lua", { size = SIZE })
      assert.equal(math.floor(6 * 60 / 97 * 30 + 0.5), scene.frames)
      local function hand(frame)
        return { scene:seek(frame):find("model").character.pose:world("hand_l") }
      end
      local first, middle, again = hand(0), hand(20), hand(scene.frames)
      assert.is_true(math.abs(first[3] - middle[3]) > 0.05)
      for axis = 1, 3 do
        assert.near(first[axis], again[axis], 1e-4)
      end
      assert.equal(15, auto_scene.load(folder .. "r.lua", { duration = 0.5 }).frames)
    end)
  end)

  it("keeps a dancing model's feet where they are on the floor", function()
    if not SAMPLES then
      return pending("it needs ANIM_SAMPLES")
    end
    local scene
    files.in_folder(function(folder)
      files.write(folder .. "/waves.lua", "return { bpm = 112, hip_swing = 0.07, hip_roll = 0.12, arm_swing = 0.5 }")
      scene = auto_scene.load(SAMPLES .. "/gltf/CesiumMan.glb", { dance = folder .. "/waves.lua", size = SIZE })
    end)
    local function foot(frame)
      local actor = scene:seek(frame):find("model")
      local x, y, z = actor.character.pose:world((actor.character.pose:skeleton():role("foot_l")))
      return { actor.x + x * actor.scale, actor.y + y * actor.scale, actor.z + z * actor.scale }
    end
    local first = foot(0)
    for frame = 1, scene.frames - 1 do
      for axis, value in ipairs(foot(frame)) do
        assert.near(first[axis], value, 1e-3)
      end
    end
  end)

  it("moves a dot along a path, and draws no line across a jump", function()
    local svg = '<svg><path id="a" d="M0 0V90M90 0V90"/><circle id="b" r="900"/></svg>'
    with_files({ ["a.svg"] = svg }, function(folder)
      local scene = auto_scene.load(folder .. "a.svg", { id = "a", size = { 200, 200 } })
      assert.is_true(framed(scene, 0) > 0.8)
      assert.is_true(render.frame(scene, 0):get(100, 100) < 0.2)
      local top = scene:seek(0):find("dot 1").y
      assert.is_true(scene:seek(30):find("dot 1").y > top + 100)
    end)
  end)

  it("plays a sheet's tags, or the one asked for", function()
    local sheet = anim.load_sheet("examples/assets/slime.json")
    local stage = auto_scene.load("examples/assets/slime.json"):seek(0)
    for _, tag in ipairs(sheet.tags) do
      assert.equal(tag.name, stage:find(tag.name).sprite:tag())
    end
    stage = auto_scene.load("examples/assets/slime.json", { tag = sheet.tags[2].name }):seek(0)
    assert.is_nil(stage:find(sheet.tags[1].name))
  end)

  it("labels a tag whose name is long, or is not UTF-8", function()
    files.in_folder(function(folder)
      anim.image(2, 1):save(folder .. "/a.png")
      local tags = "{ ['a' .. ('\\195\\169'):rep(120)] = { 1, 2 }, ['caf\\233'] = { 1, 2 } }"
      files.write(
        folder .. "/a.lua",
        "return { width = 2, height = 1, columns = 2, image = 'a.png', tags = " .. tags .. " }"
      )
      assert.same(SIZE, { render.frame(auto_scene.load(folder .. "/a.lua", { size = SIZE }), 0):size() })
    end)
  end)

  it("takes each row of a climb table up its ledge", function()
    with_files({ ["c.lua"] = "return require('anim').climbs.default" }, function(folder)
      local scene = auto_scene.load(folder .. "c.lua", { fps = 5 })
      local stage, floors = scene:seek(0), {}
      for i, row in ipairs(anim.climbs.default) do
        floors[i] = stage:find(row.name).y
      end
      scene:seek(scene.frames - 1)
      for i, row in ipairs(anim.climbs.default) do
        local hero = stage:find(row.name)
        local zone = anim.climbs.default.zones[row.zone]
        assert.near((zone[1] + zone[2]) / 2, (floors[i] - hero.y) / hero.figure.height, 1e-6)
      end
    end)
  end)

  it("names the file and the cause of a mistake", function()
    local contents = sail(1, 1)
    contents["r.lua"], contents["e.svg"] = "return { bpm = 100, hip_swng = 1 }", "<svg/>"
    with_files(contents, function(folder)
      for _, case in ipairs({
        { "sail.gltf", { clip = "Slid" }, 'sail.gltf: there is no clip "Slid" %(did you mean "Slide"%?%)' },
        { "sail.gltf", { dance = "groove" }, "sail.gltf: it cannot dance" },
        { "sail.gltf", { dance = "grove" }, 'did you mean "groove"' },
        { "sail.gltf", { dance = folder .. "r.lua" }, "r.lua: .*hip_swng" },
        { "r.lua", {}, "r.lua: .*hip_swng" },
        { "e.svg", {}, "e.svg: it has no paths" },
        { "e.svg", { tag = "run" }, "e.svg: %-%-tag does not go with an SVG file" },
      }) do
        assert.error_matches(function()
          auto_scene.load(folder .. case[1], case[2])
        end, case[3])
      end
    end)
  end)

  for _, case in ipairs({
    { "gltf/CesiumMan.glb", "groove" },
    { "gltf/Fox/Fox.gltf" },
    { "bvh/cmu_12_01_walk.bvh" },
    { "bvh/mixed_orders.bvh", "cheer" },
  }) do
    local test = SAMPLES and it or pending
    test("keeps " .. case[1] .. " large and whole #once", function()
      local scene = auto_scene.load(SAMPLES .. "/" .. case[1], { dance = case[2], size = SIZE })
      for i = 0, 4 do
        assert.is_true(framed(scene, math.floor(i / 4 * (scene.frames - 1))) > 0.5)
      end
    end)
  end
end)
