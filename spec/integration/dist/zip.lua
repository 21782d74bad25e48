-- Unpacks the zip that ANIM_ZIP names.
local drop_in = require "spec.support.love.drop_in"
local fonts = require "spec.support.fonts"
local gltf = require "spec.support.bodies.gltf"

local zip = {}

-- A scratch folder with the game in spec/integration/dist/game, and with the zip unpacked into `folder`.
function zip.game(folder)
  local scratch = drop_in.new()
  scratch:copy(assert(os.getenv("ANIM_ZIP")), "anim.zip")
  scratch:copy("spec/integration/dist/game/.", "game")
  scratch:copy("examples/assets", "game/assets")
  scratch:copy("examples/love/platformer/hero.aseprite", "game/assets")
  scratch:write("game/assets/tiny.ttf", fonts.tiny())
  scratch:write("game/assets/arm.glb", gltf.arm():glb())
  scratch:must("unzip -q anim.zip -d " .. folder)
  return scratch
end

return zip
