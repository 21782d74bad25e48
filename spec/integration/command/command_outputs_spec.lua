local anim = require "anim"
local command = require "spec.support.command"

local fails = command.fails

describe("the command's outputs #once", function()
  local place
  before_each(function()
    place = command.place()
    place:write("scene.lua", command.scene())
    place:ok("cp ../examples/assets/slime.json ../examples/assets/slime.png .")
  end)
  after_each(function()
    place:remove()
  end)

  local function refused(script, input)
    local bytes, listing = assert(place:read(input)), place:list()
    fails(1, { "cannot write it", "input" }, place:shell(script))
    assert.is_true(bytes == place:read(input), script)
    assert.equal(listing, place:list())
  end

  local function at_frame(frame, code)
    local actor = "{ circle = 2, x = 0, update = function(self) self.x = self.x + 1; if self.x == %d then %s end end }"
    place:write("scene.lua", command.scene(("timeline = {}, actors = { %s }"):format(actor:format(frame + 1, code))))
  end

  it("never replace an input, under any of its names", function()
    place:ok("mkdir sub && ln slime.png hard.png && ln -s ../slime.png sub/soft.png && ln -s .. sub/up")
    place:ok("ln -s slime.json data.gif && ln scene.lua scene.mp4")
    for _, name in ipairs({ "slime.png", "$PWD/sub/../slime.png", "hard.png", "sub/soft.png", "sub/up/slime.png" }) do
      refused("anim render slime.json --frames 0 -o " .. name, "slime.png")
      refused("anim glare slime.png -o " .. name, "slime.png")
    end
    refused("anim render slime.json -o data.gif", "slime.json")
    refused("anim render scene.lua -o scene.mp4", "scene.lua")
  end)

  it("never replace a sound, a side file or a module", function()
    place:write("voice.mp4", "sound")
    place:write("scene.lua", command.scene("audio = 'voice.mp4'"))
    refused("anim render scene.lua -o voice.mp4", "voice.mp4")
    place:write("a.gltf", '{ "asset": { "version": "2.0" }, "nodes": [{}] }')
    place:write("a.rig.json", "{}")
    place:ok("mkdir lib && echo 'return 1' >lib/far.lua && ln -s a.rig.json rig.gif && ln -s lib/far.lua far.gif")
    refused("anim render a.gltf -o rig.gif", "a.rig.json")
    place:write("scene.lua", "package.path = 'lib/?.lua;' .. package.path; require 'far'\n" .. command.scene())
    refused("anim render scene.lua -o far.gif", "lib/far.lua")
  end)

  it("never replace what a scene reads late, by any means", function()
    for name, code in pairs({
      ["old.gif"] = "io.open('old.gif'):close()",
      ["old.webm"] = "for _ in io.lines('old.webm') do end",
    }) do
      place:write(name, "older")
      at_frame(7, code)
      refused("anim render scene.lua -o " .. name, name)
    end
  end)

  it("are guarded without hiding the line of a scene's own mistake", function()
    place:write("scene.lua", "\nlocal _ = io.lines('none.txt')")
    fails(1, { "anim: scene.lua:2: ", "none.txt" }, place:shell("anim render scene.lua -o a.gif"))
  end)

  it("write no numbered frame if one of them is an input, even of a later frame", function()
    anim.image(2, 2):save(place:path("3.png"))
    refused("anim render 3.png --duration 1 -o %d.png", "3.png")
    at_frame(7, "require('anim').load_image('3.png')")
    refused("anim render scene.lua -o %d.png", "3.png")
  end)

  it("replace numbered frames with the same bytes as a first run makes", function()
    place:ok("for name in a a b; do anim render scene.lua -o $name/%d.png; done; diff -r a b")
  end)

  for _, format in ipairs({ "png", "gif", "mp4" }) do
    it("keep their mode, and are written through symbolic links, as " .. format, function()
      local function ok(script)
        return place:ok((script:gsub("EXT", format)))
      end
      ok("mkdir far; echo older >far/a.EXT; chmod 440 far/a.EXT; ln -s a.EXT far/b.EXT; ln -s far/b.EXT link.EXT")
      ok("ln -s far/new.EXT dangling.EXT")
      ok("umask 022; for name in link dangling; do anim render scene.lua --frames 0 -o $name.EXT; done")
      ok("[ -L link.EXT ] && [ -L far/b.EXT ] && [ -L dangling.EXT ] && cmp far/a.EXT far/new.EXT")
      assert.equal("440\n644\n", ok("stat -c %a far/a.EXT far/new.EXT"))
      assert.equal(("a.EXT b.EXT new.EXT"):gsub("EXT", format), place:list("far"))
    end)
  end

  it("go into a pipe or a stream, and refuse a folder or a loop of links", function()
    place:ok("anim render scene.lua -o a.gif && ln -s /dev/stdout out.gif && mkfifo pipe.gif")
    assert.is_true(place:read("a.gif") == place:ok("anim render scene.lua -o out.gif"))
    place:ok("anim render scene.lua -o pipe.gif & timeout 60 cmp pipe.gif a.gif && wait && [ -p pipe.gif ]")
    place:ok("mkdir folder.gif && ln -s loop.gif loop.gif")
    fails(1, { "it is a folder" }, place:shell("anim render scene.lua -o folder.gif"))
    fails(1, { "symbolic links" }, place:shell("anim render scene.lua -o loop.gif"))
  end)
end)
