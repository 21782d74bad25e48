local in_love = require "spec.support.love.in_love"

in_love.describe(describe, it, "an .aseprite file", { in_love.PLAIN }, function(case)
  local anim = require "anim"
  local write = require "spec.support.aseprite_file"

  local function hero(stream)
    return write {
      width = 4,
      height = 4,
      frames = { { cels = { { x = 2, y = 1, w = 1, h = 1, pixels = "\255\0\0\255", stream = stream } } } },
      slices = { { name = "feet", keys = { { x = 1, y = 1, w = 2, h = 2, pivot = { 0, 2 } } } } },
    }
  end

  case("is drawn by a slice's pivot, alone and on a stage", function(anim_love, love)
    local sheet = anim.parse_sheet(hero())
    local function red_at(...)
      local canvas = love.graphics.newCanvas(8, 8)
      love.graphics.setCanvas(canvas)
      anim_love.draw(...)
      love.graphics.setCanvas()
      local data = canvas:newImageData()
      for i = 0, 63 do
        if data:getPixel(i % 8, math.floor(i / 8)) > 0.9 then
          return i % 8 .. "," .. math.floor(i / 8)
        end
      end
    end
    assert(red_at(sheet:sprite(), 4, 5, 0, 1, 1, "feet") == "5,3")
    assert(red_at(sheet:sprite(), 4, 5, 0, -1, 1, "feet") == "2,3")
    local actor = { sheet = sheet, x = 4, y = 5, origin = "feet", flip_x = true }
    assert(red_at(anim.stage { size = { 8, 8 }, actors = { actor } }) == "2,3")
  end)

  case("is inflated by LÖVE where the system has no zlib, as an .svgz is", function(_, love)
    local core = require "anim.native.core"
    local can_inflate, inflate = core.can_inflate, core.inflate
    core.can_inflate, core.inflate = function() end, nil
    local deflate = require "spec.support.deflate"
    local read, sheet = pcall(anim.parse_sheet, hero())
    local decompress, is_inflated = love.data.decompress, false
    function love.data.decompress()
      is_inflated = true
    end
    local _, long = pcall(anim.parse_sheet, hero(love.data.compress("string", "zlib", ("x"):rep(1e6))))
    love.data.decompress = decompress
    local _, cut = pcall(anim.parse_sheet, hero(deflate.zlib("abcd"):sub(1, 5)))
    local _, paths = pcall(anim.parse_svg, deflate.gzip('<svg><path d="M0 0h5"/></svg>'))
    local gzip = love.data.compress("string", "gzip", "<svg>" .. ('<path d="M0 0h7"/>'):rep(9000) .. "</svg>")
    local _, named =
      pcall(anim.parse_svg, gzip:sub(1, 3) .. "\28" .. gzip:sub(5, 10) .. "\1\0xa.svg\0\0" .. gzip:sub(11))
    core.can_inflate, core.inflate = can_inflate, inflate
    assert(not is_inflated and #named == 9000, named)
    assert(read and sheet:picture(1):get(2, 1) == 1, sheet)
    assert(long:find("does not inflate") and cut:find("does not inflate"))
    assert(paths[1]:length() == 5)
  end)
end)
