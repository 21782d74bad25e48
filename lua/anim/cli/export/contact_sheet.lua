-- Writes evenly spaced frames side by side in one PNG, each over its timecode and the latest label. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local any_font = require(root .. ".cli.any_font")
local console = require(root .. ".cli.console")
local film = require(root .. ".backend.headless.film")
local output = require(root .. ".cli.export.output")
local raster = require(root .. ".native.raster")
local MOMENT = require(root .. ".time.moment").MOMENT

local LONGEST_SIDE, GAP, CAPTION, TEXT_SIZE = 480, 8, 20, 12 -- pixels
local PAPER, INK, ACCENT = { 0.08, 0.08, 0.11 }, { 0.92, 0.92, 0.97 }, { 1, 0.62, 0.36 }
local TIMECODE_WIDTH = 88

---Halves a picture until it is at most twice as wide as wanted, since one step would skip its thin lines.
---@param picture anim.Image
---@param wanted integer width
---@return anim.Image
local function reduced(picture, wanted)
  local width, height = picture:size()
  if width <= 2 * wanted then
    return picture
  end
  local across, down = math.ceil(width / 2), math.ceil(height / 2)
  return reduced(raster.canvas(across, down):scale(across / width, down / height):image(picture):picture(), wanted)
end

---@param scene anim.Scene
---@param frame integer
---@return string name of the latest label, or ""
local function label_at(scene, frame)
  local name, now = "", scene.clock:seconds(frame)
  for _, label in ipairs(scene.labels) do
    name = label.time <= now + MOMENT and label.name or name
  end
  return console.clean(name)
end

---@param scene anim.Scene
---@param frame integer
---@param cell anim.HeadlessCanvas
---@return anim.Image
local function draw_cell(scene, frame, cell)
  local width, height = cell:size()
  local picture = reduced(film.frame(scene, frame), width)
  local across, down = picture:size()
  height = height - CAPTION
  cell:clear(PAPER):color(0, 0, 0):polygon({ 0, 0, width, 0, width, height, 0, height })
  cell:push():scale(width / across, height / down):image(picture):pop()
  cell:color(INK):text(scene.clock:timecode(frame), 0, height + 3, { size = TEXT_SIZE })
  local label = label_at(scene, frame)
  cell:color(ACCENT):text(label, TIMECODE_WIDTH, height + 3, { size = TEXT_SIZE, font = any_font(label, scene.files) })
  return cell:picture()
end

---@param job anim.CliJob
return function(job)
  output.check(job.name)
  local size, span = job.scene.size, job.last - job.first
  local count = math.min(job.grid[1] * job.grid[2], span + 1)
  local columns = math.min(job.grid[1], count)
  local scale = math.min(1, LONGEST_SIDE / math.max(size[1], size[2]))
  local width = math.max(1, math.floor(size[1] * scale + 0.5))
  local height = math.max(1, math.floor(size[2] * scale + 0.5)) + CAPTION
  local sheet = raster.canvas(columns * (width + GAP) + GAP, math.ceil(count / columns) * (height + GAP) + GAP)
  local cell = raster.canvas(width, height)
  sheet:clear(PAPER)
  for i = 0, count - 1 do
    local frame = job.first + math.floor(i * span / math.max(count - 1, 1) + 0.5)
    local picture = console.with_file(job.source, draw_cell, job.scene, frame, cell)
    sheet:image(picture, GAP + i % columns * (width + GAP), GAP + math.floor(i / columns) * (height + GAP))
  end
  output.write(job.name, raster.write_png(sheet:picture()))
end
