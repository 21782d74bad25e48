-- anim render. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local output = require(root .. ".cli.export.output") -- first, since it says what is not installed
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local film = require(root .. ".backend.headless.film")
local auto_scene = require(root .. ".cli.auto_scene.init")
local image = require(root .. ".native.core").image
local inputs = require(root .. ".cli.export.inputs")
local new_frames = require(root .. ".cli.export.frames")
local pick_range = require(root .. ".cli.export.range")
local write_contact_sheet = require(root .. ".cli.export.contact_sheet")
local write_subtitles = require(root .. ".cli.export.subtitles")
local write_video = require(root .. ".cli.export.video")
local new_canvas = require(root .. ".backend.headless.canvas")
local raster = require(root .. ".native.raster")
local sound = require(root .. ".cli.export.sound")

---@class anim.CliJob
---@field scene anim.Scene
---@field source string the scene's file
---@field options anim.AutoSceneOptions with which it was loaded
---@field name string of the output
---@field format string
---@field first integer
---@field last integer
---@field threads? integer how many are to draw, if the user has said
---@field grid? [integer, integer] the columns and rows of a contact sheet
---@field frames fun(encoding: anim.FrameEncoding): fun(): integer?, string gives each frame's number and bytes in turn

---@param job anim.CliJob
local function write_gif(job)
  output.check(job.name)
  local encoder, size = raster.gif({ fps = job.scene.fps }), job.scene.size
  for _, pixels in job.frames("rgba") do
    encoder:add(image(size[1], size[2], pixels))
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
  for frame, png in job.frames("png") do
    output.write(name_of(frame), png)
  end
end

local WRITERS = { gif = write_gif, png = write_frames, mp4 = write_video, webm = write_video, vtt = write_subtitles }

local render = {}

---@param given table<string, any>
function render.run(given)
  local name, source = given.output, given.file
  local format = name:lower():match("%.(%w+)$")
  if not WRITERS[format] then
    local endings = ".gif, .png, .mp4, .webm or .vtt"
    arguments.refuse("render", ("--output: expected a name that ends in %s, got '%s'"):format(endings, name))
  elseif given.contact_sheet and format ~= "png" then
    arguments.refuse("render", ("--contact-sheet: expected an output that ends in .png, got '%s'"):format(name))
  elseif given.frames and (given.from or given.to) then
    arguments.refuse("render", "--frames does not go with --from or --to")
  end
  inputs.watch()
  local options = arguments.scene_options(given)
  local scene = console.with_file(source, auto_scene.load, source, options)
  local job = { scene = scene, source = source, options = options, name = name, format = format }
  job.threads, job.grid = given.jobs, given.contact_sheet
  job.first, job.last = console.with_file(source, pick_range, scene, given)
  if WRITERS[format] == write_video then
    console.with_file(source, sound.check, scene.audio)
  end
  for _, entry in ipairs(scene.audio) do
    inputs.add(entry.file)
  end
  local close
  job.frames, close = new_frames(job)
  local ok, problem = pcall(job.grid and write_contact_sheet or WRITERS[format], job)
  close()
  if not ok then
    error(problem, 0)
  end
end

return render
