-- The same file, as other editors and systems save and name it, reads the same.
local anim = require "anim"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"

-- For text whose only letter outside ASCII is é.
local function utf16(text, unit)
  return (text:gsub("é", "\233"):gsub(".", unit))
end

local function same(text)
  return text
end

-- `save` turns text into bytes, and `case` changes an extension.
local VARIANTS = {
  ["no change"] = {},
  ["a byte order mark"] = {
    save = function(text)
      return "\239\187\191" .. text
    end,
  },
  ["CRLF"] = {
    save = function(text)
      return (text:gsub("\n", "\r\n"))
    end,
  },
  ["UTF-16"] = {
    save = function(text)
      return "\255\254" .. utf16(text, "%0\0")
    end,
  },
  ["big-endian UTF-16"] = {
    save = function(text)
      return "\254\255" .. utf16(text, "\0%0")
    end,
  },
  ["extensions in capitals"] = { case = string.upper },
  ["spaces and accents in names"] = { stem = "mon héros v1.2" },
  ["a percent sign in names"] = { stem = "100% (final)" },
}

local SHEET = [[
{ "frames": {
  "épée 2": { "frame": { "x": 0, "y": 0, "w": 4, "h": 4 }, "duration": 50 },
  "épée 1": { "frame": { "x": 4, "y": 0, "w": 4, "h": 4 } } },
  "meta": { "image": "%s.png", "frameTags": [{ "name": "un pas léger", "from": 1, "to": 1 }] } }
]]

local BVH = [[
HIERARCHY
ROOT Bassin élevé
{
  OFFSET 0 0 0
  CHANNELS 3 Xposition Yposition Zposition
  End Site { OFFSET 0 1 0 }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0
2 4 6
]]

for label, variant in pairs(VARIANTS) do
  local save, case, stem = variant.save or same, variant.case or same, variant.stem or "hero"

  -- Runs fn with a function that writes one of the hero's files, and gives its name.
  local function with_files(fn)
    files.in_folder(function(folder)
      fn(function(extension, bytes)
        local name = folder .. "/" .. stem .. case(extension)
        files.write(name, bytes)
        return name
      end)
    end)
  end

  describe("with " .. label, function()
    it("a sheet reads the same, and finds its image", function()
      with_files(function(write)
        write(".png", "picture")
        local sheet = anim.load_sheet(write(".json", save(SHEET:format(stem))))
        local first, second = sheet.frames[1], sheet.frames[2]
        assert.same({ "épée 2", 0.05, "épée 1", 4 }, { first.name, first.duration, second.name, second.x })
        assert.same({ 2, "picture" }, { sheet.tags["un pas léger"].from, (files.read(sheet.image)) })
      end)
    end)

    it("glTF reads the same, with its side files and roles", function()
      with_files(function(write)
        local arm = gltf.arm()
        arm.json.nodes[3].name, arm.json.images = "épaule gauche", { { uri = stem .. ".png" } }
        write(".bin", arm.binary)
        write(".png", "picture")
        write(".rig.json", save('{\n"hips": "épaule gauche"\n}\n'))
        local escaped = stem:gsub("%W", function(byte)
          return ("%%%02X"):format(byte:byte())
        end)
        local model = anim.load_model(write(".gltf", save(arm:text(escaped .. ".bin") .. "\n")))
        assert.equal("épaule gauche", (model.skeleton:role("hips")))
        assert.same({ 7, 0, 0 }, { model.clips.Move:apply(model.skeleton:pose(), 1.5):position(1) })
        assert.equal("picture", model.meshes[1].texture:bytes())
      end)
    end)

    it("BVH reads the same, with its roles", function()
      with_files(function(write)
        write(".rig.json", save('{\n"head": "Bassin élevé"\n}\n'))
        local model = anim.load_model(write(".bvh", save(BVH)))
        assert.equal("Bassin élevé", (model.skeleton:role("head")))
        assert.same({ 1, 2, 3 }, { model.clips[1]:apply(model.skeleton:pose(), 0.25):position(1) })
      end)
    end)
  end)
end
