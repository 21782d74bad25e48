local anim = require "anim"

local SPINE = '{"skeleton":{"hash":"x","spine":"4.1.23"},"bones":[{"name":"root"}],"animations":{"idle":{}}}'

local FILES = {
  { "Spine", SPINE },
  { "Spine", "\255\254" .. SPINE:gsub(".", "%0\0") },
  { "Spine", '\239\187\191\r\n{ "bones": [], "slots": [], "skins": {} }' },
  { "Spine", "\1\200\3\0\5\99\7\8" .. "\0074.1.23" .. ("\0"):rep(20) },
  { "Spine", "\28" .. ("a+B"):rep(9) .. "\0073.8.99" .. ("\0"):rep(20) },
  { "Spine", "\r\nhero.png\r\nsize: 64,32\r\nformat: RGBA8888\r\n" },
  { "Spine", "hero.png\n\tsize: 64, 32\n\tfilter: Linear, Linear\n" },
  { "DragonBones", '{"frameRate":24,"name":"a","version":"5.5","armature":[{"bone":[]}]}' },
  { "DragonBones", '{"imagePath":"a_tex.png","SubTexture":[{"name":"arm"}]}' },
  { "DragonBones", "DBDT\0\0\0\2" .. ("\0"):rep(20) },
  { "Spriter", '<?xml version="1.0"?>\n<spriter_data scml_version="1.0"><entity/></spriter_data>' },
  { "Spriter", '{"entity":[],"folder":[],"generator":"BrashMonkey Spriter","scon_version":"1.0"}' },
  { "Lottie", '{"v":"5.7.4","fr":30,"ip":0,"op":60,"w":512,"h":512,"assets":[],"layers":[]}' },
  { "Lottie", "PK\3\4\0\0manifest.json\0PK\3\4\0\0animations/a.json\0" },
  { "Lottie", "PK\3\4\0\0manifest.json\0PK\3\4\0\0a/wave.json\0" },
}

describe("a file of another tool", function()
  for index, case in ipairs(FILES) do
    it(("is refused as %s's (%d)"):format(case[1], index), function()
      for _, call in ipairs({ "parse_sheet", "parse_model" }) do
        assert.error_matches(function()
          anim[call](case[2])
        end, "anim." .. call .. ": it is a " .. case[1])
      end
    end)
  end

  it("is not seen in a sheet or a model that only uses the same words", function()
    local frame = '{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }'
    local sheet = ('{ "frames": { "skeleton": %s, "bones": %s, "armature": %s } }'):format(frame, frame, frame)
    assert.equal(3, #anim.parse_sheet(sheet).frames)
    local model = '{ "asset": { "version": "2.0" }, "nodes": [{ "name": "armature" }], "skeleton": 1, "bones": 2 }'
    assert.equal("armature", anim.parse_model(model).skeleton:name(1))
  end)
end)
