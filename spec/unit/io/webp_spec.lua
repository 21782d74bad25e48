local anim = require "anim"
local core = require "anim.native.core"
local support = require "spec.support"

-- 3 x 2 pixels of red, from cwebp 1.2.4, with their alpha. Each has another kind of header.
local FILES = {
  lossless = { "UklGRhwAAABXRUJQVlA4TA8AAAAvAkAAAAcQ/Y/+ByKi/wEA", 1 },
  lossy = { "UklGRkAAAABXRUJQVlA4IDQAAAAwAgCdASoDAAIAAMASJaACdLoB+AH4AARoAAD++iGX/3easNN39a3/9aOfron+tHP/WVgA", 1 },
  extended = {
    "UklGRmIAAABXRUJQVlA4WAoAAAAQAAAAAgAAAQAAQUxQSAcAAAAAgICAgICAAFZQOCA0AAAAMAIAnQEqAwACAADAEiWgAnS6AfgB+AAEaAAA"
      .. "/vohl/93mrDTd/Wt//Wjn66J/rRz/1lYAA==",
    128 / 255,
  },
}

describe("a WebP #renderer", function()
  for kind, case in pairs(FILES) do
    it("is decoded, or refused if it is cut short: " .. kind, function()
      local bytes = core.base64("spec", case[1])
      local image = anim.parse_image(bytes)
      assert.same({ 3, 2 }, { image:size() })
      support.near({ 1, 0, 0, case[2] }, { image:get(2, 1) }, 2.5 / 255)
      for size = 12, #bytes - 4 do
        support.raises(function()
          anim.parse_image(bytes:sub(1, size))
        end, "the WebP is damaged")
      end
    end)
  end
end)
