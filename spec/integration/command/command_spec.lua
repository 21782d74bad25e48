local anim = require "anim"
local command = require "spec.support.command"
local process = require "spec.support.process"

local fails, quote = command.fails, process.quote

local BVH = [[
HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 1 Xposition
  JOINT Spine { OFFSET 0 1 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } } }
MOTION
Frames: 2
Frame Time: 0.25
0 0
1 10
]]

local function evaluate(source)
  return assert((rawget(_G, "loadstring") or load)(source))()
end

local function has(text, ...)
  for _, pattern in ipairs({ ... }) do
    assert.matches(pattern, text)
  end
end

describe("the anim command #once", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  it("has a version, and help for each command", function()
    assert.equal("anim " .. anim.info().version .. "\n", place:ok("anim --version"))
    local help = place:ok("anim --help")
    for _, name in ipairs({ "render", "preview", "path", "inspect", "check", "glare" }) do
      has(help, "\n +" .. name .. " ")
      has(place:ok("anim " .. name .. " -h"), "^Usage: anim " .. name)
    end
  end)

  it("finds its Lua, and says when it is not built", function()
    has(place:ok("unset ANIM_LUA; ln -s ../bin/anim ./link; ./link --version"), "^anim %d")
    fails(1, { "not built", "`make`" }, place:shell("ANIM_BUILD=$PWD anim --version"))
    fails(1, { "cannot find no-lua" }, place:shell("ANIM_LUA=no-lua anim --version"))
  end)

  it("gives 2 for a mistake in its arguments", function()
    for words, said in pairs({
      [""] = "command",
      ["rendr a.lua"] = "'render'",
      ["check"] = "missing",
      ["render a.lua"] = "-o",
      ["render a.lua -o a.avi"] = ".webm",
      ["render a.lua -o a.gif --fsp 3"] = "'--fps'",
      ["render a.lua -o a.gif --fps 0"] = "--fps: expected",
      ["render a.lua -o a.gif --fps nan"] = "--fps: expected",
      ["render a.lua -o a.gif --size 99999x1"] = "--size: expected",
      ["render a.lua -o a.gif --frames 5-2"] = "--frames: expected",
      ["render a.lua -o a.gif --frames 0-99999999999999999999"] = "--frames: expected",
      ["preview a.lua --duration 1e999"] = "--duration: expected",
      ["glare a.png -o b.png --radius -1"] = "radius",
      ["glare a.png -o b.jpg"] = ".png",
    }) do
      fails(2, { said, "--help" }, place:shell("anim " .. words))
    end
  end)

  it("takes a closed or a full stdout", function()
    place:write("a.lua", command.scene())
    place:ok("anim render a.lua -o a.gif >&- <&-")
    fails(1, { "cannot write the output" }, place:shell("anim inspect a.lua >&-"))
    fails(1, { "No space left" }, place:shell("anim inspect a.lua >/dev/full"))
    place:write("big.svg", "<svg>" .. ('<circle r="1"/>'):rep(1000) .. "</svg>")
    place:ok("{ anim path big.svg; echo $? >status; } | true")
    assert.equal("0\n", place:read("status"))
  end)

  describe("path", function()
    it("prints a shape that moves as the SVG's does", function()
      local wanted = anim.load_svg("examples/assets/garden.svg", { fit = { 800, 450 } }).flight
      local printed = place:ok("anim path ../examples/assets/garden.svg --id flight --fit 800x450")
      assert.same({ wanted:at(0.37) }, { anim.path(evaluate(printed)):at(0.37) })
      place:write("flight.lua", printed)
      has(place:ok("anim check flight.lua"), "ok %(path%)")
      fails(
        1,
        { "garden.svg", 'did you mean "flight"' },
        place:shell("anim path ../examples/assets/garden.svg --id fligt")
      )
    end)

    it("lists every shape, and keeps each name as text", function()
      place:write(
        "a.svg",
        [=[<svg><line x2="4"/><line id='"]]error()--\&#10;&#155;é' x2="7"/><line id="end" x2="9"/></svg>]=]
      )
      local printed = place:ok("anim path a.svg")
      local paths = evaluate(printed)
      assert.equal(3, #paths)
      assert.equal(paths[2], paths['"]]error()--\\\n\194\155é'])
      assert.near(9, anim.path(paths["end"]):length(), 1e-6)
      assert.is_nil(printed:find("\155"))
      assert.same(paths[2], evaluate(place:ok("anim path a.svg --id 2")))
    end)

    it("prints a listing that loads, however long", function()
      place:write("big.svg", "<svg>" .. ('<circle r="1"/>'):rep(4100) .. '<line id="last" x2="3"/></svg>')
      local paths = evaluate(place:ok("anim path big.svg"))
      assert.equal(paths[4101], assert(paths.last))
    end)

    it("reads Ren'Py tuples, also from a pipe, and runs nothing", function()
      local text = "$ swoop = (\r\n  ((0, 10),),  # start\r\n  ((400, 300), (250, 450)),\r\n)"
      place:write("a.rpy", "\239\187\191" .. text)
      assert.same(anim.renpy_path(text):totable(), evaluate(place:ok("cat a.rpy | anim path /dev/stdin")))
      place:write("a.lua", "io.open('ran', 'w')")
      fails(1, { "a.lua" }, place:shell("anim path a.lua"))
      assert.is_nil(place:read("ran"))
    end)
  end)

  describe("inspect", function()
    it("lists a model, a sheet, an SVG and a scene", function()
      place:write("a.bvh", BVH)
      has(place:ok("anim inspect a.bvh"), "1  Hips\n  2   Spine", "hips +Hips", "roles not found", "0%.25 s")
      local sheet = anim.load_sheet("examples/assets/slime.json")
      has(
        place:ok("anim inspect ../examples/assets/slime.json"),
        "frames: " .. #sheet.frames,
        sheet.tags[1].name,
        "slime.png"
      )
      place:write("a.svg", '<svg><line id="edge" x2="30" y2="40"/></svg>')
      has(place:ok("anim inspect a.svg"), "edge .* length 50 +within 0, 0 to 30, 40")
      place:write("a.lua", command.scene("fps = 29.97, audio = 'a.ogg'"))
      has(place:ok("anim inspect a.lua"), "32x18 at 30000/1001 fps", "30 frames %(0%-29%)", "a.ogg")
    end)

    it("makes names harmless on a terminal", function()
      place:write(
        "a.json",
        [[{ "frames": { "é\u001b[2J\n\u009b\u202e": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } } }]]
      )
      assert.matches([[é\027[2J\010\194\155\226\128\174]], place:ok("anim inspect a.json"), 1, true)
      fails(1, { [[\027]0;x\007\255.svg]] }, place:run("inspect", "\27]0;x\7\255.svg"))
    end)
  end)

  describe("check", function()
    it("passes each kind of file", function()
      local kinds = {
        scene = command.scene(),
        routine = "return { bpm = 100, hip_swing = 0.1 }",
        path = "return require('anim').path { { { 0, 0 } }, { { 5, 5 } } }",
        climb = "return require('anim').climbs.default",
        sheet = "return { width = 32, height = 16, columns = 2 }",
        model = BVH,
        svg = "<svg/>",
        renpy = "(((0, 0),), ((4, 4),))",
      }
      local names = {}
      for kind, text in pairs(kinds) do
        place:write(kind, text)
        names[#names + 1] = kind
      end
      local printed = place:ok("anim check ../examples/assets/slime.* " .. table.concat(names, " "))
      for kind in pairs(kinds) do
        has(printed, ("\n%s: ok %%(%s"):format(kind, kind))
      end
    end)

    it("goes on after a bad file, and names the file, the place and the cause", function()
      local late = "actors = { { name = 'ball', x = 0, y = 0, %s = function(_, _) error('boom') end, enter = 0.7 } }"
      local frame = '{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 9, "h": 9 } } }, "meta": { "image": "%s" } }'
      anim.image(4, 4):save(place:path("small.png"))
      local bad = {
        { "syntax.lua", "return {\n  size = = }", "syntax.lua:2:" },
        { "key.lua", "return { actors = {}, duraton = 1 }", 'key.lua: unknown key "duraton" %(did you mean' },
        { "update.lua", command.scene(late:format("circle = 1, update")), "update.lua:6: frame 7: .*boom" },
        { "draw.lua", command.scene(late:format("draw")), "draw.lua:6: frame 7: .*boom" },
        { "thrown.lua", "error({})", "thrown.lua: .*a table" },
        { "sound.lua", command.scene("audio = 'none.ogg'"), "sound.lua: audio 1: none.ogg: cannot read" },
        { "dance.lua", "return { bpm = 90, hip_swng = 1 }", "dance.lua: .*hip_swng" },
        { "route.lua", "return { { { 0, 0 } }, { { 1, 'up' } } }", "route.lua: .*2.*up" },
        { "ledge.lua", "return { zones = { low = { 0, 1 } }, { name = 'a', zone = 'lo' } }", "ledge.lua: .*lo" },
        { "a.gltf", '{ "asset": { "version": "2.0" }, "nodes": [{ "children": [7] }] }', "a.gltf: nodes%[0%]" },
        { "lost.json", frame:format("gone.png"), "lost.json: meta.image: .*gone.png" },
        { "wide.json", frame:format("small.png"), "wide.json: frames%[0%].*4x4" },
        { "a.svg", '<svg>\n<circle r="-4"/></svg>', "a.svg:2: <circle>: r" },
        { "a.rpy", "(((0, x),),)", "a.rpy: .*1" },
      }
      local names = {}
      for index, case in ipairs(bad) do
        place:write(case[1], case[2])
        names[index] = quote(case[1])
      end
      local status, printed, complaint = place:shell("anim check " .. table.concat(names, " ") .. " none.glb small.png")
      fails(1, { "none.glb: cannot read it", "15 of 16 files failed" }, status, printed, complaint)
      assert.equal("small.png: ok (image)\n", printed)
      local next_line = complaint:gmatch("[^\n]+")
      for _, case in ipairs(bad) do
        has(next_line(), case[3])
      end
    end)
  end)

  describe("glare", function()
    it("takes each option as a flag", function()
      local image = anim.image(40, 30)
      image:set(20, 15, 1, 0.8, 0, 0.9)
      image:save(place:path("-a b.png"))
      local before = image:bytes()
      place:ok(
        "anim glare '-a b.png' -o '-c d.png' "
          .. "--strength 40 --radius 9 --spread 2 --threshold 400 --min-alpha 99 --falloff 2.5"
      )
      anim.glare(image, { strength = 40, radius = 9, spread = 2, threshold = 400, min_alpha = 99, falloff = 2.5 })
      assert.is_true(image:bytes() ~= before)
      assert.is_true(image:bytes() == anim.load_image(place:path("-c d.png")):bytes())
      fails(1, { "No space left" }, place:shell("anim glare '-a b.png' -o /dev/full"))
      fails(1, { "none.png: cannot read it" }, place:shell("anim glare none.png -o b.png"))
    end)
  end)
end)
