-- `anim render` to MP4: beside ffmpeg alone on the same frames, and whole films. It uses every core, so the clock is
-- the wall's.
local anim = require "anim"
local files = require "spec.support.files"
local native = require "bench.native"
local render = require "anim.render"

local FRAMES = 60
local SCENE = [[
local anim = require "anim"

local function painting(width, height, is_round)
  local image = anim.image(width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local inside = not is_round or (2 * x / width - 1) ^ 2 + (2 * y / height - 1) ^ 2 < 1
      image:set(x, y, x / width, 0.5 + 0.4 * math.sin(x / 9) * math.cos(y / 7), y / height, inside and 1 or 0)
    end
  end
  return image
end

local person = painting(150, 225, true)
return {
  size = { 1920, 1080 }, fps = 30, duration = 2,
  actors = {
    { image = painting(480, 270), x = 960, y = 540, scale = 4 },
    { name = "left", image = person, x = 400, y = 600, scale = 4 },
    { image = person, x = 1500, y = 600, scale = 4 },
  },
  timeline = { { "camera", 2, { zoom = 1.1 } }, { "left", 1, { x = 600 }, at = 0 } },
  script = function(stage) stage:say("Ada", "The ferry leaves at dawn, and I mean to be on it.") end,
}]]

local DANCERS = [[
local actors, names = {}, { "groove", "disco", "robot", "grapevine", "clap" }
for i = 0, 26 do
  local row = math.floor(i / 9)
  actors[i + 1] = { figure = { height = 80 }, dance = names[i % 5 + 1], x = 40 + i % 9 * 50, y = 88 + row * 87 }
end
return { size = { 480, 270 }, fps = 30, duration = 20, background = { 0.1, 0.1, 0.2 }, actors = actors }]]
local RENDER = ("ANIM_LUA=%s bin/anim render "):format(rawget(_G, "jit") and "luajit" or "lua5.4")

local function run(command)
  local ok = os.execute(command)
  assert(ok == true or ok == 0, command)
end

local function count_frames(name)
  local probe = "ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 "
  local child = assert(io.popen(probe .. name))
  local count = child:read("*n")
  child:close()
  return count
end

---@param source string
---@return string name of a new file
local function save(source)
  local name = os.tmpname()
  files.write(name, source)
  return name
end

local function setup()
  local base = save(SCENE)
  local scene, raw, picture = anim.load_scene(base), assert(io.open(base .. ".raw", "wb")), nil
  for frame = 0, FRAMES - 1 do
    picture = render.frame(scene, frame, picture)
    raw:write(picture:bytes())
  end
  raw:close()
  scene:close()
  local encode = "ffmpeg -nostdin -v error -y -f rawvideo -pixel_format rgba -framerate 30 -video_size 1920x1080"
    .. " -i %s.raw -pix_fmt yuv420p -c:v libx264 -crf 18 %s.alone.mp4"
  return {
    ours = function()
      run(RENDER .. ("%s -o %s.mp4"):format(base, base))
    end,
    baseline = function()
      run(encode:format(base, base))
    end,
    check = function()
      assert(count_frames(base .. ".mp4") == FRAMES and count_frames(base .. ".alone.mp4") == FRAMES)
    end,
    close = function()
      run(("rm %s %s.*"):format(base, base))
    end,
  }
end

---A whole film takes too long to make more than once.
---@param frames integer
---@param source string of the scene
---@param arguments? string for the command, in place of that
---@return fun(): bench.Sides
local function film(frames, source, arguments)
  return function()
    local base, from = save(source), native.now()
    run(RENDER .. ("%s -o %s.mp4"):format(arguments or base, base))
    local seconds, count = native.now() - from, count_frames(base .. ".mp4")
    run(("rm %s %s.mp4"):format(base, base))
    return {
      self_timed = true,
      ours = function()
        return seconds
      end,
      check = function()
        assert(count == frames)
      end,
    }
  end
end

return {
  {
    name = "27 seconds of a cutscene at 640 x 360 to MP4",
    items = 1,
    setup = film(810, "", "examples/cutscene.lua --size 640x360 --duration 27"),
  },
  { name = "20 seconds of 27 dancers at 480 x 270 to MP4", items = 1, setup = film(600, DANCERS) },
  { name = "a 1080p cutscene to MP4, a frame", against = "ffmpeg", items = FRAMES, at_most = 1.5, setup = setup },
}
