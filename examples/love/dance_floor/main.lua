-- A thousand dancers on the beat, with glare.
local anim = require "anim"
local anim_love = require "anim.love"
local bodies = require "bodies"
local camera = require "camera"
local club = require "club"
local dancers = require "dancers"
local music = require "music"

local SETS = { "mixed", "groove", "cheer", "robot", "headbang", "hula", "twist", "march", "twirl", "sway" }

local set = 1
local shine = { radius = 20, spread = 3, threshold = 740, strength = 8 }
local glare = anim_love.glare(shine)

music.beat:every(1, function(count)
  anim.from_to(shine, 0.4, { strength = count % 4 == 0 and 14 or 8 }, { strength = 3 })
end)

function love.load()
  music.play()
end

function love.keypressed(key)
  if key == "up" or key == "down" then
    music.set_tempo(music.tempo + (key == "up" and 10 or -10))
  elseif key == "left" or key == "right" then
    set = (set - 1 + (key == "right" and 1 or -1)) % #SETS + 1
    dancers.change_to(SETS[set])
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  anim.update(dt)
  local beats = music.update(dt)
  dancers.update(beats)
  camera.update(beats)
end

local function draw_room()
  club.draw_floor(music.beat:beats())
  bodies.draw()
  club.draw_lamps(music.beat:beats())
end

function love.draw()
  glare:set(shine)
  glare(draw_room)
  love.graphics.print(("Up, down: %d beats a minute     Left, right: %s"):format(music.tempo, SETS[set]), 12, 10)
end
