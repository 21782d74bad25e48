local anim = require "anim"
local files = require "spec.support.files"
local support = require "spec.support"

local raises = support.raises

-- ImageMagick wrote the files in spec/support/images, 16 x 8 pixels each. Those in colour have a square of
-- #ff0000 beside one of #0066cc, and the others are #666666.
local function sample(name)
  return files.read("spec/support/images/" .. name)
end

local function refuses(bytes, cause)
  raises(function()
    anim.parse_image(bytes)
  end, "anim.parse_image", cause)
end

describe("image files #renderer", function()
  it("bring back every byte, also of translucent pixels", function()
    local random, bytes = support.random(3), {}
    for i = 1, 33 * 17 * 4 do
      bytes[i] = string.char(random.int(0, 255))
    end
    local image = anim.image(33, 17, table.concat(bytes))
    files.in_folder(function(folder, list)
      image:save(folder .. "/né.png")
      assert.same({ "né.png" }, list())
      assert.same({ 33, 17 }, { anim.load_image(folder .. "/né.png"):size() })
      assert.is_true(image:bytes() == anim.parse_image(files.read(folder .. "/né.png")):bytes())
    end)
  end)

  it("read each kind of PNG and JPEG", function()
    for name in ("palette.png interlaced16.png gamma.png baseline.jpg progressive.jpg cmyk.jpg"):gmatch("%S+") do
      local image, tolerance = anim.load_image("spec/support/images/" .. name), name:find("jpg") and 3 / 255 or 0
      assert.same({ 16, 8 }, { image:size() })
      support.near({ 1, 0, 0, 1 }, { image:get(0, 0) }, tolerance, name)
      support.near({ 0, 0.4, 0.8, 1 }, { image:get(15, 7) }, tolerance, name)
    end
    support.near({ 0.4, 0.4, 0.4, 1 }, { anim.parse_image(sample("grey.jpg")):get(0, 3) }, 1.01 / 255)
    assert.same({ 0.4, 0.4, 0.4, 0.2 }, { anim.parse_image(sample("grey_alpha.png")):get(9, 3) })
  end)

  it("turn a JPEG upright by its EXIF orientation, in either byte order", function()
    local jpeg = sample("baseline.jpg")
    local stored = anim.parse_image(jpeg)
    local width, height = stored:size()
    local function with_exif(tiff)
      return anim.parse_image(
        jpeg:sub(1, 2) .. "\255\225\0" .. string.char(#tiff + 8) .. "Exif\0\0" .. tiff .. jpeg:sub(3)
      )
    end
    -- Where the stored pixel x, y shows, given also its distances from the right and the bottom.
    local PLACES = { "xy", "ry", "rb", "xb", "yx", "bx", "br", "yr" }
    for orientation, place in ipairs(PLACES) do
      local big = "MM\0*\0\0\0\8\0\1\1\18\0\3\0\0\0\1\0" .. string.char(orientation) .. "\0\0"
      local little = "II*\0\8\0\0\0\1\0\18\1\3\0\1\0\0\0" .. string.char(orientation) .. "\0\0\0"
      local image = with_exif(big)
      assert.equal(image:bytes(), with_exif(little):bytes())
      for i = 0, width * height - 1 do
        local x, y = i % width, math.floor(i / width)
        local at = { x = x, y = y, r = width - 1 - x, b = height - 1 - y }
        assert.same({ stored:get(x, y) }, { image:get(at[place:sub(1, 1)], at[place:sub(2)]) })
      end
      for cut = 0, 17 do
        assert.equal(stored:bytes(), with_exif(big:sub(1, cut)):bytes())
      end
    end
    assert.equal(stored:bytes(), with_exif("MM\0*\255\255\255\255\255\255"):bytes())
  end)

  it("take a JPEG's size from its frame, and not from a thumbnail", function()
    local jpeg, thumbnail = sample("baseline.jpg"), "\255\216\255\192\0\17\8\0\1\0\1\3"
    local with = jpeg:sub(1, 2) .. "\255\255\225\0" .. string.char(#thumbnail + 2) .. thumbnail .. jpeg:sub(3)
    assert.same({ 16, 8 }, { anim.parse_image(with):size() })
  end)

  it("check a claimed size before they take memory", function()
    local png, jpeg = sample("gamma.png"), sample("baseline.jpg")
    refuses(png:sub(1, 16) .. "\255\255\255\255\0\0\0\1" .. png:sub(25), "4294967295 x 1 is past the limit of 16384")
    refuses(png:sub(1, 16) .. "\0\0\64\0\0\0\64\0" .. png:sub(25), "cannot hold 16384 x 16384")
    local frame = jpeg:find("\255\192")
    refuses(jpeg:sub(1, frame + 4) .. "\64\0\64\0" .. jpeg:sub(frame + 9), "cannot hold 16384 x 16384")
  end)

  it("refuse files that are cut short, and survive changed bytes", function()
    local random = support.random(4)
    for _, name in ipairs { "palette.png", "interlaced16.png", "baseline.jpg", "progressive.jpg" } do
      local bytes = sample(name)
      for length = 8, #bytes - 20, 7 do
        refuses(bytes:sub(1, length), "damaged")
      end
      for _ = 1, 60 do
        local at = random.int(1, #bytes)
        local changed = bytes:sub(1, at - 1) .. string.char(random.int(0, 255)) .. bytes:sub(at + 1)
        local ok, result = pcall(anim.parse_image, changed)
        assert.is_truthy(ok and result:size() or result:find("anim.parse_image: ", 1, true))
      end
    end
  end)

  it("name the file and the cause", function()
    refuses("", "empty")
    refuses("GIF89a", "not a PNG, a JPEG or a WebP")
    refuses(nil, "bytes: expected a string, got nil")
    files.in_folder(function(folder, list)
      local large = assert(io.open(folder .. "/large.png", "wb"))
      large:seek("set", 256 * 1024 * 1024)
      large:write("x")
      large:close()
      for name, cause in pairs {
        [folder .. "/none.png"] = "none.png: cannot read it: No such file",
        [folder] = "it is a folder",
        [folder .. "/large.png"] = "limit of 256 MiB",
        ["Makefile"] = "Makefile: it is not a PNG",
        ["a\0b"] = "expected a file's name",
        [7] = "expected a file's name, got 7",
      } do
        raises(function()
          anim.load_image(name)
        end, "anim.load_image", cause)
      end
      local image = anim.image(1, 1)
      require("lfs").mkdir(folder .. "/inner")
      for name, cause in pairs { ["none/a.png"] = "No such file", inner = "it is a folder", ["a.JPG"] = "as PNG" } do
        raises(function()
          image:save(folder .. "/" .. name)
        end, "image:save", name, cause)
      end
      raises(function()
        image.save("a.png")
      end, "image:save", "colon")
      assert.same({ "inner", "large.png" }, list())
    end)
  end)
end)
