local anim = require "anim"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local lfs = require "lfs"
local love = require "spec.support.love"
local support = require "spec.support"

local function textured(uri)
  local file = gltf.arm()
  file.json.images = { { uri = uri } }
  return file
end

-- Runs `fn(folder)` in the working folder `folder`/project, which has models/ and textures/skin.png.
-- `folder` itself has other.png.
local function in_project(fn)
  local checkout = lfs.currentdir()
  textured("a"):parse() -- the reader's modules are found from the checkout
  files.in_folder(function(folder)
    for _, name in ipairs({ "project", "project/models", "project/textures", "project-2" }) do
      assert(lfs.mkdir(folder .. "/" .. name))
    end
    files.write(folder .. "/project/textures/skin.png", "skin")
    files.write(folder .. "/project-2/other.png", "other")
    files.write(folder .. "/other.png", "other")
    assert(lfs.chdir(folder .. "/project"))
    local ok, problem = pcall(fn, folder)
    assert(lfs.chdir(checkout))
    assert(ok, problem)
  end)
end

local function texture_of(uri, name)
  name = name or "models/hero.glb"
  files.write(name, textured(uri):glb())
  return anim.load_model(name).meshes[1].texture
end

local function refuses(texture, ...)
  support.raises(function()
    texture:bytes()
  end, "images[0].uri", ...)
end

describe("a model's texture", function()
  it("may lie anywhere under the working folder, or under the model's", function()
    in_project(function(folder)
      assert.equal("../textures/skin.png", texture_of("../textures/skin.png").file)
      assert.equal("skin", texture_of("..\\textures\\skin.PNG"):bytes())
      assert.equal("skin", texture_of("../textures/skin.png", folder .. "/project/models/hero.glb"):bytes())
      assert.equal("other", texture_of("other.png", folder .. "/hero.glb"):bytes())
    end)
  end)

  it("is refused anywhere else, but only when it is read", function()
    in_project(function(folder)
      local absolute = folder .. "/other.png"
      for _, uri in ipairs({ "../../other.png", "../../project-2/other.png", "../../gone.png", absolute }) do
        refuses(texture_of(uri), "outside the model's folder")
      end
      refuses(texture_of("https://example.invalid/a.png"), "is a URL")
    end)
  end)

  it("is found from its scene's folder, whenever it is read", function()
    in_project(function()
      files.write("models/hero.glb", textured("../textures/skin.png"):glb())
      local file = require "anim.io.file"
      file.place = {
        path = function(_, name)
          return "models/" .. name
        end,
        note = function() end,
      }
      local texture = anim.load_model("hero.glb").meshes[1].texture
      file.place = nil
      assert.equal("skin", texture:bytes())
    end)
  end)

  it("reaches a function of `files` only from within the model's folder", function()
    local file = textured("../skin.png")
    assert.equal("skin", file:parse({ files = { ["../skin.png"] = "skin" } }).meshes[1].texture:bytes())
    refuses(file:parse({ files = string.upper }).meshes[1].texture, "must be a table")
  end)
end)

if package.config:sub(1, 1) == "/" then
  describe("a symbolic link beside a model", function()
    it("counts as the place that it leads to", function()
      in_project(function()
        assert(lfs.link("../textures/skin.png", "models/near.png", true))
        assert(lfs.link("../../other.png", "models/far.png", true))
        assert(lfs.link("../..", "models/up", true))
        assert.equal("skin", texture_of("near.png"):bytes())
        for _, uri in ipairs({ "far.png", "far.PNG", "up/other.png" }) do
          refuses(texture_of(uri), "leads outside")
        end
        local file = gltf.arm()
        files.write("textures/data.bin", file.binary)
        files.write("models/hero.gltf", file:text("data.bin"))
        assert(lfs.link("../textures/data.bin", "models/data.bin", true))
        support.raises(function()
          anim.load_model("models/hero.gltf")
        end, "buffers[0].uri", "leads outside the model's folder")
        assert(lfs.link("textures", "linked", true))
        files.write("textures/hero.gltf", file:text("data.bin"))
        assert.equal(1, #anim.load_model("linked/hero.gltf").meshes)
      end)
    end)
  end)
end

describe("a .rig.json", function()
  it("that cannot be read is an error", function()
    in_project(function()
      files.write("hero.glb", gltf.arm():glb())
      assert(lfs.mkdir("hero.rig.json"))
      support.raises(function()
        anim.load_model("hero.glb")
      end, "hero.rig.json: cannot read it")
    end)
  end)
end)

love.describe(describe, "a model's texture in a game", function()
  local MAIN = [[
    local anim = require "anim"
    print(anim.load_model("models/hero.glb").meshes[1].texture:bytes())
    local texture = anim.load_model("models/far.glb").meshes[1].texture
    print((pcall(texture.bytes, texture)))
    love.event.quit()
  ]]
  for _, packed in ipairs({ false, true }) do
    it("may lie anywhere in its " .. (packed and ".love" or "folder"), function()
      local game = {
        ["models/hero.glb"] = textured("../textures/skin.png"):glb(),
        ["models/far.glb"] = textured("../../game/textures/skin.png"):glb(),
        ["textures/skin.png"] = "skin",
      }
      local conf = { modules = { window = false, graphics = false } }
      assert.equal("skin\nfalse\n", (love.run(MAIN, { files = game, packed = packed, conf = conf })))
    end)
  end
end)
