-- anim render. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local output = require(root .. ".cli.export.output") -- first, since it says what is not installed
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local film = require(root .. ".backend.headless.film")
local auto_scene = require(root .. ".cli.auto_scene.init")
local inputs = require(root .. ".cli.export.inputs")
local new_progress = require(root .. ".cli.export.progress")
local write_video = require(root .. ".cli.export.video")
local new_canvas = require(root .. ".backend.headless.canvas")
local raster = require(root .. ".native.raster")
local sound = require(root .. ".cli.export.sound")

---@class anim.CliJob
---@field scene anim.Scene
---@field name string of the output
---@field format string
---@field first integer
---@field last integer
---@field pictures fun(): integer?, anim.Image gives each frame's number and picture in turn

---@param job anim.CliJob
local function write_gif(job)
  output.check(job.name)
  local encoder = raster.gif({ fps = job.scene.fps })
  for _, picture in job.pictures do
    encoder:add(picture)
  end
  output.write(job.name, encoder:finish())
end

---Runs and draws the frames, very small, to learn which files they read. An error is left for the real run to meet.
---@param job anim.CliJob
local function rehearse(job)
  local canvas = new_canvas(8, 8)
  pcall(function()
    for frame = job.first, job.last do
      job.scene:draw(canvas, frame)
    end
  end)
end

---@param job anim.CliJob
local function write_frames(job)
  local name_of, numbered = film.png_names(job.name)
  if numbered then
    output.make_folders(job.name)
  elseif job.last > job.first then
    local advice = "put %04d in the name, or pick a frame with --frames"
    arguments.refuse("render", ("%s: a PNG holds one frame; %s"):format(job.name, advice))
  end
  output.check(name_of(job.first))
  -- A late frame may read the file that an early one would replace. So all are checked before any is written.
  local rehearsed = job.first == job.last
  for frame = job.first, job.last do
    if output.exists(name_of(frame)) then
      if not rehearsed then
        rehearsed = true
        rehearse(job)
      end
      output.refuse_input(name_of(frame))
    end
  end
  for frame, picture in job.pictures do
    output.write(name_of(frame), raster.write_png(picture))
  end
end

local WRITERS = { gif = write_gif, png = write_frames, mp4 = write_video, webm = write_video }

---@param scene anim.Scene
---@param range? { first: integer, last: integer? }
---@return integer first
---@return integer last
local function frames_of(scene, range)
  local first, last, final = range and range.first or 0, range and range.last, scene.frames - 1
  if not last and final == math.huge then
    error("the scene has no end; give it a duration, or pick frames with --frames A-B", 0)
  elseif first > final then
    error(("--frames: frame %d is past the end; the scene has the frames 0-%d"):format(first, final), 0)
  elseif last and last > final then
    console.complain(("the scene ends at frame %d, so the render stops there"):format(final))
  end
  return first, math.min(last or final, final)
end

---@param job anim.CliJob
---@param source string the scene's file
---@param show fun(done: integer)
---@return fun(): integer?, anim.Image?
local function pictures_of(job, source, show)
  local frame, picture = job.first - 1, nil
  return function()
    if picture then
      show(frame - job.first + 1)
    end
    frame = frame + 1
    if frame <= job.last then
      picture = console.with_file(source, film.frame, job.scene, frame, picture)
      return frame, picture
    end
  end
end

local render = {}

---@param given table<string, any>
function render.run(given)
  local name, source = given.output, given.file
  local format = name:lower():match("%.(%w+)$")
  if not WRITERS[format] then
    arguments.refuse(
      "render",
      ("--output: expected a name that ends in .gif, .png, .mp4 or .webm, got '%s'"):format(name)
    )
  end
  inputs.watch()
  local scene = console.with_file(source, auto_scene.load, source, arguments.scene_options(given))
  local first, last = console.with_file(source, frames_of, scene, given.frames)
  if WRITERS[format] == write_video then
    console.with_file(source, sound.check, scene.audio)
  end
  for _, entry in ipairs(scene.audio) do
    inputs.add(entry.file)
  end
  local job = { scene = scene, name = name, format = format, first = first, last = last }
  local show = new_progress(last - first + 1)
  job.pictures = pictures_of(job, source, show)
  local ok, problem = pcall(WRITERS[format], job)
  show(nil)
  if not ok then
    error(problem, 0)
  end
end

return render
