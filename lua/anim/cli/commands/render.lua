-- anim render. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local system = require(root .. ".cli.system").need()
local film = require(root .. ".backend.headless.film")
local fit = require(root .. ".cli.auto_scene.init")
local new_progress = require(root .. ".cli.export.progress")
local new_video = require(root .. ".cli.export.video")
local output = require(root .. ".cli.export.output")
local raster = require(root .. ".native.raster")
local sound = require(root .. ".cli.export.sound")

---@class anim.CliJob
---@field scene anim.Scene
---@field name string of the output
---@field format string
---@field first integer
---@field last integer

---@class anim.CliWriter
---@field add fun(picture: anim.Image, frame: integer)
---@field close? fun()

---@param job anim.CliJob
---@return anim.CliWriter
local function new_gif(job)
  output.check(job.name)
  local encoder = raster.gif({ fps = job.scene.fps })
  return {
    add = function(picture)
      encoder:add(picture)
    end,
    close = function()
      output.write(job.name, encoder:finish())
    end,
  }
end

---@param job anim.CliJob
---@return anim.CliWriter
local function new_frames(job)
  local name_of, numbered = film.png_names(job.name)
  if numbered then
    output.make_folders(job.name)
  elseif job.last > job.first then
    local advice = "put %04d in the name, or pick a frame with --frames"
    arguments.refuse("render", ("%s: a PNG holds one frame; %s"):format(job.name, advice))
  end
  output.check(name_of(job.first))
  return {
    add = function(picture, frame)
      output.write(name_of(frame), raster.write_png(picture))
    end,
  }
end

local WRITERS = { gif = new_gif, png = new_frames, mp4 = new_video, webm = new_video }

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
local function record(job, source, show)
  local writer, picture = WRITERS[job.format](job), nil
  for frame = job.first, job.last do
    picture = console.blame(source, film.frame, job.scene, frame, picture)
    writer.add(picture, frame)
    show(frame - job.first + 1)
  end
  if writer.close then
    writer.close()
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
  local scene = console.blame(source, fit.load, source, arguments.scene_options(given))
  local first, last = console.blame(source, frames_of, scene, given.frames)
  if WRITERS[format] == new_video then
    console.blame(source, sound.check, scene.audio)
  end
  local show = new_progress(last - first + 1)
  local ok, problem =
    pcall(record, { scene = scene, name = name, format = format, first = first, last = last }, source, show)
  show(nil)
  system.abandon()
  if not ok then
    error(problem, 0)
  end
end

return render
