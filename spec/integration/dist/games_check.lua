-- Games with the zip that ANIM_ZIP names. `make check-dist` runs this.
local zip = require "spec.integration.dist.zip"

describe("the zip, in stock LÖVE", function()
  for _, folder in ipairs({ "game", "game/lib" }) do
    describe("unpacked into " .. folder, function()
      local scratch
      lazy_setup(function()
        scratch = zip.game(folder)
        scratch:pack()
      end)
      lazy_teardown(function()
        scratch:remove()
      end)

      for _, way in ipairs({
        { "as a folder", "love ../game", copies = 0 },
        { "as a .love, started from another folder", "love ../game.love", copies = 2 },
        { "fused", "../fused", copies = 2 },
      }) do
        it("works " .. way[1], function()
          scratch:must("rm -rf José")
          assert.same({ "works\n", true }, { scratch:start("MESA_SHADER_CACHE_DISABLE=true " .. way[2], true) })
          assert.equal(way.copies, #scratch:copies())
        end)
      end
    end)
  end

  it("reads neither SVG nor JSON without its own libraries, so no others were within reach", function()
    local scratch = zip.game("game")
    finally(function()
      scratch:remove()
    end)
    scratch:must("rm game/anim/dkjson.lua game/anim/bin/*/anim_lxp.*")
    scratch:write(
      "game/main.lua",
      [[local anim = require "anim"
      print(pcall(anim.parse_svg, "<svg/>"))
      print(pcall(anim.parse_sheet, "{}"))
      love.event.quit()]]
    )
    assert.matches("^false.*needs LuaExpat.*anim_lxp%.so.*\nfalse.*needs dkjson", (scratch:start("love ../game")))
  end)
end)
