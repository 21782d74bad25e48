local read = require "anim.formats.bvh"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, raises = support.near, support.raises

local function parse(text)
  return (read(text, "walk.bvh"))
end

local function refused(text, ...)
  return raises(function()
    read(text, "walk.bvh")
  end, ...)
end

local function file(channels, rows, frames)
  return table.concat({
    "HIERARCHY",
    "ROOT Base",
    "{",
    "\tOFFSET 10 20 30",
    "\tCHANNELS " .. channels,
    "\tJOINT Tip Of It",
    "\t{",
    "\t\tOFFSET 0 1 0",
    "\t\tCHANNELS 0",
    "\t\tEnd Site",
    "\t\t{",
    "\t\t\tOFFSET 0 1 0",
    "\t\t}",
    "\t}",
    "}",
    "MOTION",
    "Frames: " .. (frames or #rows),
    "Frame Time: .25",
    table.concat(rows, "\n"),
  }, "\n")
end

local function tip(text, seconds)
  local model = parse(text)
  return rig.place(model.clips[1]:apply(model.skeleton:pose(), seconds or 0), "Tip Of It")
end

local SIX = "6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
local PLAIN = file(SIX, { "0 0 0 0 0 0", "2 4 6 90 0 0" })

describe("a BVH file", function()
  it("gives joints without End Sites, and one clip", function()
    local model = parse(PLAIN)
    assert.same({ 2, 1, 0, 0.25 }, { model.skeleton:count(), #model.clips, #model.meshes, model.clips[1].duration })
    near({ 10, 21, 30 }, rig.place(model.skeleton:pose(), 2), 0)
    near({ 1 - math.sqrt(0.5), 2 + math.sqrt(0.5), 3 }, tip(PLAIN, 0.125), 1e-6)
  end)

  it("multiplies rotations in the order of their channels", function()
    near({ 10, 20, 31 }, tip(file("2 Zrotation Xrotation", { "90 90" })), 1e-5)
    near({ 9, 20, 30 }, tip(file("2 Xrotation Zrotation", { "90 90" })), 1e-5)
    local model = parse(file("4 Yrotation Xrotation Zrotation Yrotation", { "20 -50 130 400" }))
    local a, rad = rig.about, math.rad
    local expected = rig.mul(a(2, rad(20)), a(1, rad(-50)), a(3, rad(130)), a(2, rad(400)))
    rig.same_rotation(expected, { model.clips[1]:apply(model.skeleton:pose(), 0):rotation(1) }, 1e-6)
  end)

  it("replaces OFFSET on the axes that have a channel, and takes scales", function()
    near({ 10, 20, 8 }, tip(file("3 Xrotation Zposition Yscale", { "90 5 3" })), 1e-5)
  end)

  it("names the rows that Frames: does not count", function()
    for frames = 0, 1 do
      assert.matches("Rows after the last", parse(file("1 Xposition", { "1", "2" }, frames)).unsupported[1])
    end
    assert.same({}, parse(file("1 Xposition", { "1", "2" }) .. "\r\n \n").unsupported)
  end)

  it("may have no frames, no channels, or several roots", function()
    assert.same({}, parse(file(SIX, {})).clips)
    assert.equal(1, parse(file("0", {}, 5)).clips[1].duration)
    assert.equal(3, parse((PLAIN:gsub("MOTION", "ROOT Prop { OFFSET 0 0 0 } MOTION"))).skeleton:count())
  end)

  for name, text in pairs({
    ["a byte order mark"] = "\239\187\191" .. PLAIN,
    ["UTF-16"] = "\255\254" .. PLAIN:gsub(".", "%0\0"),
    ["big-endian UTF-16"] = "\254\255" .. PLAIN:gsub(".", "\0%0"),
    ["mixed line ends and blank lines"] = PLAIN:gsub("\n\t", "\r\t"):gsub("\n", " \r\n\n"),
    ["no-break spaces"] = PLAIN:gsub("[ \t]", "\194\160"):gsub("\n", "\194\160\n"):gsub("Tip.-It", "Tip Of It"),
    ["no-break spaces in Latin-1"] = PLAIN:gsub("[ \t]", "\160"):gsub("Tip.-It", "Tip Of It"),
    ["braces on the same line"] = PLAIN:gsub("%s*{%s*", "{"),
    ["one more row than it says"] = PLAIN .. "\n9 9 9 9 9 9\n",
    ["other cases and spacing"] = PLAIN:gsub("rotation", "ROTATION"):gsub("End Site", "End site"):gsub(": ", " :"),
    ["other ways to write numbers"] = PLAIN:gsub("2 4 6 90", "+2. 4.0\t.6E1  9e+001"),
  }) do
    it("may have " .. name, function()
      near({ 1, 4, 6 }, tip(text, 9), 1e-6)
    end)
  end

  it("keeps a name's last letter, though it ends as a no-break space does", function()
    assert.equal("voil\195\160", parse((PLAIN:gsub("Base", "voil\195\160\194\160"))).skeleton:name(1))
  end)

  it("gives UTF-16 names as UTF-8", function()
    local text = "\255\254" .. PLAIN:gsub(".", "%0\0"):gsub("B.a.s.e.", "\252\0\112\129\61\216\0\222")
    assert.equal("\195\188\232\133\176\240\159\152\128", parse(text).skeleton:name(1))
  end)

  it("is refused with its line", function()
    refused("", "walk.bvh:1: expected HIERARCHY, found the end of the file")
    refused(file(SIX, { "0 0 0 0 0 0", "0 0 0 0 0" }), "walk.bvh:20: expected 6 values, found 5")
    refused(file(SIX, { "0 0 0 0 0 0 0" }):gsub("\n", "\r\n"), "walk.bvh:19: expected 6 values, found 7")
    refused(file("1 Xposition", { "1,5" }), 'walk.bvh:19: expected a number, found "1,5"')
    refused(file("1 Xposition", { "1e99" }), "walk.bvh:19: expected a number that fits a float")
    refused(file("1 Wrotation", { "1" }), "walk.bvh:5: expected a channel")
    refused(file("99999999999 Xposition", { "1" }), "walk.bvh:6: expected a channel")
    refused(file("1 Xposition", { "1" }, -1), "walk.bvh:17: expected a count of frames")
    refused(file("1 Xposition", { "1" }, "2000000000"), "walk.bvh:19: Frames: says", "ends after 1")
    refused(file("0", {}, "1e30"), "walk.bvh:18:", "limit")
    refused(PLAIN:gsub("%.25", "0"), "walk.bvh:18: Frame Time: 0")
  end)

  it("is refused when cut at any byte", function()
    for size = 0, #PLAIN - 1 do
      assert.matches("walk%.bvh:%d+: ", refused(PLAIN:sub(1, size)))
    end
  end)

  it("nests 256 deep and no more", function()
    local function nested(depth)
      local joints = ("JOINT j {\n"):rep(depth - 1) .. ("}"):rep(depth)
      return "HIERARCHY ROOT r {\n" .. joints .. "MOTION Frames: 0 Frame Time: 1"
    end
    assert.equal(256, parse(nested(256)).skeleton:count())
    refused(nested(257), "walk.bvh:257: the nesting goes past the limit of 256")
  end)

  local folder = os.getenv("ANIM_SAMPLES")
  local with_samples = folder and it or pending
  with_samples("from a real exporter matches another reader (ANIM_SAMPLES)", function()
    for _, sample in ipairs(dofile(folder .. "/expected.lua").bvh) do
      local stream = assert(io.open(folder .. "/" .. sample.file, "rb"))
      local model = parse(stream:read("*a"))
      stream:close()
      assert.equal(sample.joint_count, model.skeleton:count())
      assert.near(sample.clips[1].duration, model.clips[1].duration, 1e-6)
      for _, moment in ipairs(sample.clips[1].samples) do
        local pose = model.clips[1]:apply(model.skeleton:pose(), moment.t)
        for _, joint in ipairs(moment.joints) do
          near(joint.pos, rig.place(pose, joint.name), 1e-5 * sample.size, sample.file .. ", " .. joint.name)
        end
      end
    end
  end)
end)
