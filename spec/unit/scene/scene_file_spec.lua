local anim = require "anim"
local files = require "spec.support.files"
local process = require "spec.support.process"
local read_gif = require "spec.support.pictures.gif"
local render = require "anim.render"
local support = require "spec.support"

local raises = support.raises

local SCENE = [[
local anim, cast = require "anim", require "cast"
local width = anim.load_image("red.png"):size()
return { size = { 4 * width, dofile("height.lua") }, duration = 1, actors = { cast }, audio = "tune.ogg" }
]]
local CAST = [[
return { name = "tile", image = "red.png", x = 0, y = 2, update = function(self) self.x = self.x + 1 end }
]]

local function write_project(folder)
  files.write(folder .. "/scene.lua", SCENE)
  files.write(folder .. "/cast.lua", CAST)
  files.write(folder .. "/height.lua", "return 4")
  anim.image(4, 4, ("\255\0\0\255"):rep(16)):save(folder .. "/red.png")
end

describe("a scene file", function()
  it("finds files and modules beside it, lists them, and runs its modules afresh", function()
    files.in_folder(function(folder)
      write_project(folder)
      local scene = anim.load_scene(folder .. "/scene.lua")
      assert.same({ 16, 4 }, scene.size)
      assert.same({ { file = folder .. "/tune.ogg", at = 0, volume = 1 } }, scene.audio)
      assert.same({ 1, 0, 0, 1 }, { render.frame(scene, 7):get(8, 2) })
      files.write(folder .. "/cast.lua", "error('a scene keeps the program that it was loaded with')")
      assert.equal(3, scene:seek(2):find("tile").x)
      assert.is_nil(package.loaded.cast)
      local names = table.concat(scene.files, " "):gsub(folder:gsub("%p", "%%%0") .. "/", "")
      assert.equal("scene.lua cast.lua red.png height.lua", names)
    end)
  end)

  it("gives a file the globals that loadfile is given", function()
    files.in_folder(function(folder)
      files.write(folder .. "/data.lua", "rate = 7")
      local source = "local data = {} loadfile('data.lua', 't', data)() return { fps = not rate and data.rate }"
      assert.equal(7, anim.parse_scene(source, { folder = folder }).fps)
    end)
  end)

  it("does not get another folder's file of the same name", function()
    files.in_folder(function(one)
      files.in_folder(function(two)
        write_project(one)
        write_project(two)
        anim.image(4, 4, ("\0\0\255\255"):rep(16)):save(two .. "/red.png")
        local red, blue = anim.load_scene(one .. "/scene.lua"), anim.parse_scene(SCENE, { folder = two })
        assert.same({ 1, 0 }, { render.frame(red, 7):get(8, 2), (render.frame(blue, 7):get(8, 2)) })
      end)
    end)
  end)

  it("may have a byte order mark, CRLF, UTF-16 or a #! line, and keeps its line numbers", function()
    local text = "#!/usr/bin/env anim\nlocal fps = 12\nreturn { fps = fps%s }\n"
    for _, respell in ipairs({
      function(source)
        return "\239\187\191" .. source:gsub("\n", "\r\n")
      end,
      function(source)
        return "\255\254" .. source:gsub(".", "%0\0" .. "")
      end,
    }) do
      assert.equal(12, anim.parse_scene(respell(text:format(""))).fps)
      raises(function()
        anim.parse_scene(respell(text:format("()")))
      end, "scene:3:")
    end
  end)

  it("is named in errors, with the actor or the module's line", function()
    files.in_folder(function(folder)
      write_project(folder)
      local name = folder .. "/scene.lua"
      local function load()
        anim.load_scene(name)
      end
      files.write(folder .. "/cast.lua", "return { name = 'tile', image = 'blue.png' }")
      raises(load, "anim.load_scene: " .. name .. ": actor", "tile", folder .. "/blue.png")
      files.write(folder .. "/cast.lua", "\nreturn require('anim').fader { apear = 1 }")
      raises(load, name, "apear")
      files.write(folder .. "/cast.lua", "\nreturn {")
      raises(load, name, "cast.lua:2:")
      files.write(folder .. "/cast.lua", "return require 'cast'")
      raises(load, name, "requires itself")
    end)
  end)

  it("lists its sounds", function()
    local audio = { "a.ogg", { file = "/music/b.ogg", at = 2, volume = 0.5 }, { "c.ogg", at = 1 } }
    assert.same({
      { file = "film/a.ogg", at = 0, volume = 1 },
      { file = "/music/b.ogg", at = 2, volume = 0.5 },
      { file = "film/c.ogg", at = 1, volume = 1 },
    }, anim.scene({ audio = audio }, { folder = "film" }).audio)
    assert.same({ { file = "a.ogg", at = 3, volume = 1 } }, anim.scene({ audio = { file = "a.ogg", at = 3 } }).audio)
    assert.same({}, anim.scene({}).audio)
  end)

  it("is read from LÖVE's file system, which takes no .. in a name", function()
    local game = {
      ["scenes/one.lua"] = "return { fps = require 'parts.rate', duration = dofile '../length.lua' }",
      ["scenes/parts/rate.lua"] = "return 12",
      ["length.lua"] = "return 2",
    }
    local filesystem = {}
    function filesystem.getInfo(name)
      return game[name] and { type = "file" }
    end
    function filesystem.read(name)
      return game[name]
    end
    rawset(_G, "love", { filesystem = filesystem })
    finally(function()
      rawset(_G, "love", nil)
    end)
    assert.equal(24, anim.load_scene("scenes/one.lua").frames)
  end)

  it("gets the library that runs it, under any name #once", function()
    local output, ran = process.run_lua([[
      package.path = "./?.lua;./?/init.lua"
      print(require("lua.anim").parse_scene("return { fps = #require('anim').buffer(7) }").fps == 7)]])
    assert.same({ "true\n", true }, { output, ran })
  end)
end)

describe("the pictures of a scene", function()
  local function spark(options)
    return anim.scene({
      size = { 40, 20 },
      fps = 10,
      background = { 0, 0, 0 },
      glare = { radius = 6, strength = 40 },
      actors = { { name = "spark", circle = 2, x = 10, y = 10 } },
      timeline = { { "spark", 0.5, { x = 35 }, ease = "linear" } },
    }, options)
  end

  it("follow a glare that is tweened, switched on or spoilt", function()
    local timeline = { { "glare", 1, { radius = 11, spread = 1 }, ease = "linear" } }
    local scene, canvas =
      anim.scene({ size = { 8, 8 }, fps = 4, glare = true, timeline = timeline }), render.canvas(4, 4)
    local glare = scene:draw(canvas, 1)
    assert.same({ 13, 3, 16 }, { glare.radius, glare.spread, glare.strength })
    scene:seek(1).glare = true
    assert.equal(16, scene:draw(canvas, 1).radius)
    scene:seek(1).glare = { radius = 0 / 0 }
    assert.error_matches(function()
      scene:draw(canvas, 1)
    end, "scene:draw: frame 1: glare: radius: expected a finite number")
  end)

  it("have the same glare from a stage as from its scene", function()
    local scene = spark()
    local stage = scene:seek(2)
    stage.glare.radius = 5.4
    local large = render.canvas(80, 40)
    local glare = scene:draw(large, 2)
    assert.is_true(render.picture(stage, anim.image(80, 40)):bytes() == anim.glare(large:picture(), glare):bytes())
  end)

  it("have the glare, and go into an image that is given", function()
    local scene, into = spark(), anim.image(40, 20)
    assert.equal(into, render.frame(scene, 2, into))
    assert.is_true(into:get(24, 14) > 0)
    assert.is_true(into:bytes() == render.picture(scene:seek(2)):bytes())
    local canvas = render.canvas(40, 20)
    local glare = scene:draw(canvas, 2)
    assert.equal(0, (canvas:picture():get(24, 14)))
    assert.is_true(into:bytes() == anim.glare(canvas:picture(), glare):bytes())
  end)

  it("are scaled to another size, and timed to another rate", function()
    local scene = spark({ size = { 120, 60 }, fps = 20 })
    local picture = render.frame(scene, 4)
    assert.same({ 120, 60, 10 }, { scene.size[1], scene.size[2], scene.frames })
    assert.same({ 1, 1 }, { picture:get(56, 30), (picture:get(63, 30)) })
    assert.is_true(picture:get(75, 45) > 0 and picture:get(60, 58) == 0)
  end)

  it("are saved as a GIF, as numbered PNG files, or as a still", function()
    files.in_folder(function(folder, list)
      local scene = spark()
      render.save(scene, folder .. "/film.GIF")
      render.save(scene, folder .. "/%03d.png", { frames = { 2, 3 } })
      render.save(scene, folder .. "/100%.png", { frames = { 4, 4 } })
      render.save(scene, folder .. "/50%done.png", { frames = { 4, 4 } })
      assert.same({ "002.png", "003.png", "100%.png", "50%done.png", "film.GIF" }, list())
      render.save(scene, folder .. "/x%dy.png", { frames = { 3, 4 } })
      assert.same({ "002.png", "003.png", "100%.png", "50%done.png", "film.GIF", "x3y.png", "x4y.png" }, list())
      local gif = read_gif(files.read(folder .. "/film.GIF"))
      assert.same({ 5, 50 }, { #gif, gif.ticks })
      assert.is_true(anim.load_image(folder .. "/003.png"):bytes() == render.frame(scene, 3):bytes())
    end)
  end)

  it("are refused before any is written", function()
    files.in_folder(function(folder, list)
      local scene = spark()
      -- stylua: ignore
      for text, mistake in pairs({
        ["%04d"] = function() render.save(scene, folder .. "/a.png") end,
        [".gif or .png"] = function() render.save(scene, folder .. "/a.mp4") end,
        ["frames: last"] = function() render.save(scene, folder .. "/a.gif", { frames = { 3, 5 } }) end,
        ["frames: first"] = function() render.save(scene, folder .. "/a.gif", { frames = {} }) end,
        ["cannot write"] = function() render.save(scene, folder .. "/no/%d.png") end,
        ["render.frame: scene"] = function() render.frame({}, 0) end,
        ["render.frame: into"] = function() render.frame(scene, 0, anim.image(1, 1)) end,
        ["render.picture: stage"] = function() render.picture(scene) end,
      }) do
        raises(mistake, text)
      end
      assert.same({}, list())
    end)
  end)
end)

describe("a scene that another loads", function()
  it("finds its files from its own folder", function()
    files.in_folder(function(folder)
      anim.image(2, 2):save(folder .. "/dot.png")
      files.write(folder .. "/inner.lua", "return { actors = { { image = 'dot.png' } } }")
      local inner
      anim.scene(function()
        inner = anim.load_scene("inner.lua")
        return {}
      end, { folder = folder })
      assert.same({ folder .. "/inner.lua", folder .. "/dot.png" }, inner.files)
    end)
  end)
end)
