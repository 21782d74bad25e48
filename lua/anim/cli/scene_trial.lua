-- Runs a scene twice, side by side, to find its late errors and any frame that differs between runs. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local variation = require(root .. ".cli.variation")
require(root .. ".cli.system").need_process()
local new_canvas = require(root .. ".backend.headless.canvas")

local SMALL = { 64, 36 } -- every frame is compared at this size
local FULL_PIXELS = 2 ^ 22 -- in all of the frames that are compared at their own size regardless
local LONGEST_SIDE = 4096 -- of such a frame
local CAUSES = "Look for `pairs` or `next` over a set of actors or other tables, a clock such as os.time, "
  .. "a `draw` function that changes something, or state in a module from outside the scene's folder."

---@param what string
local function differs(what)
  error(what .. " from one run to the next\n\t" .. CAUSES, 0)
end

---@param scene anim.Scene
---@return string
local function settings_of(scene)
  return variation.fingerprint({ scene.size, scene.fps, scene.frames, scene.audio }, 3)
end

---@param scenes [anim.Scene, anim.Scene]
---@param canvas anim.HeadlessCanvas
---@param frame integer
---@return boolean
local function agree(scenes, canvas, frame)
  local pictures, glares = {}, {}
  for run = 1, 2 do
    variation.choose(run)
    canvas:clear()
    glares[run] = variation.fingerprint(scenes[run]:draw(canvas, frame), 2)
    pictures[run] = canvas:picture():bytes()
  end
  return pictures[1] == pictures[2] and glares[1] == glares[2]
end

---@param scenes [anim.Scene, anim.Scene]
---@param frames integer
local function compare(scenes, frames)
  if settings_of(scenes[1]) ~= settings_of(scenes[2]) then
    differs("its size, length or audio differs")
  end
  local size = scenes[1].size
  local scale = math.min(1, LONGEST_SIDE / math.max(size[1], size[2]))
  local width, height = math.ceil(size[1] * scale), math.ceil(size[2] * scale)
  local full, small = new_canvas(width, height), new_canvas(SMALL[1], SMALL[2])
  local stride = math.ceil(frames * width * height / FULL_PIXELS)
  for frame = 0, frames - 1 do
    -- The full size decides: in a small picture, actors that are apart share pixels, so their order shows.
    if (frame % stride == 0 or not agree(scenes, small, frame)) and not agree(scenes, full, frame) then
      differs(("frame %d differs"):format(frame))
    end
  end
  -- A run that starts late, as with --frames, draws none of the frames before.
  scenes[2]:seek(0)
  if not agree(scenes, full, frames - 1) then
    differs(("frame %d differs"):format(frames - 1))
  end
end

---@param first anim.Scene which was loaded as the first run of `variation`
---@param load fun(): anim.Scene loads it again
---@param frames integer how many to run
return function(first, load, frames)
  variation.choose(2)
  local second = load()
  compare({ first, second }, frames)
  first:close()
  second:close()
end
