-- Pictures of a stage or a scene, and files of them.
local root = (...):match("^(.*)%.backend%.headless%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")
local getmetatable = require(root .. ".native.getmetatable")
local host = require(root .. ".io.host")
local new_gif = require(root .. ".backend.headless.gif")
local new_masked = require(root .. ".backend.headless.masked_canvas")
local new_canvas = require(root .. ".backend.headless.canvas")
local scenes = require(root .. ".scene.init")
local stage_glare = require(root .. ".stage.glare")

local film = {}

---@type table<table, anim.HeadlessCanvas|anim.MaskedCanvas> by the stage or scene that draws on it
local canvases = setmetatable({}, { __mode = "k" })

---@param into any
---@param call string
---@return integer width
---@return integer height
local function size_of(into, call)
  if check.is(into, "anim.Image") then
    return into:size()
  elseif not host.is(into, "ImageData") then
    check.expected(into, call, "into", "an image")
  end
  return into:getDimensions()
end

---@param owner table
---@param stage anim.Stage as it is about to be drawn
---@param size [integer, integer]
---@param into any
---@param call string
---@return anim.HeadlessCanvas|anim.MaskedCanvas
local function canvas_for(owner, stage, size, into, call)
  if into ~= nil then
    local width, height = size_of(into, call)
    if width ~= size[1] or height ~= size[2] then
      check.fail(call, "into: expected an image of %d x %d, got one of %d x %d", size[1], size[2], width, height)
    end
  end
  local masked = stage_glare.needs_mask(stage)
  local new = masked and new_masked or new_canvas
  local canvas = canvases[owner] or new(size[1], size[2])
  local width, height = canvas:size()
  if width ~= size[1] or height ~= size[2] or masked ~= (type(canvas) == "table") then
    canvas = new(size[1], size[2])
  end
  canvases[owner] = canvas
  if masked then
    canvas:glare_source("all") -- an error may have ended the last draw
  end
  canvas:clear()
  return canvas
end

---@param canvas any from `canvas_for`
---@param glare? table
---@param into? anim.Image
---@return anim.Image
local function develop(canvas, glare, into)
  if type(canvas) == "table" then
    return canvas:picture(into, glare)
  end
  local picture = canvas:picture(into)
  return glare and core.glare(picture, glare) or picture
end

---@param value any
---@param name string
---@param call string
local function check_kind(value, name, call)
  local class = getmetatable(value)
  if type(class) ~= "table" or class.__name ~= "anim." .. name then
    check.expected(value, call, name:lower(), "an anim." .. name)
  end
end

---Draws a stage as it stands, with its glare.
---@param stage anim.Stage
---@param into? anim.Image to use again; the stage is scaled to fit it
---@return anim.Image
function film.picture(stage, into)
  check_kind(stage, "Stage", "render.picture")
  local size = into ~= nil and { size_of(into, "render.picture") }
    or { math.ceil(stage.size[1]), math.ceil(stage.size[2]) }
  local canvas = canvas_for(stage, stage, size, into, "render.picture")
  stage:draw(canvas)
  return (develop(canvas, stage_glare.fit(stage, {}, "render.picture"), into))
end

---@param scene anim.Scene
---@param frame any
---@param into any
---@param call string
---@return anim.Image
local function frame_of(scene, frame, into, call)
  local stage = scenes.stage_at(scene, frame, call)
  local canvas = canvas_for(scene, stage, scene.size, into, call)
  return (develop(canvas, scenes.draw(scene, canvas, frame, call), into))
end

---Draws one frame of a scene, with its glare.
---@param scene anim.Scene
---@param frame integer from 0
---@param into? anim.Image of the scene's size, to use again
---@return anim.Image
function film.frame(scene, frame, into)
  check_kind(scene, "Scene", "render.frame")
  return (frame_of(scene, frame, into, "render.frame"))
end

local SAVE, SAVE_KEYS, RANGE_KEYS = "render.save", check.keys("frames"), check.keys(1, 2)

---@param scene anim.Scene
---@param frames any
---@return integer first
---@return integer last
local function read_range(scene, frames)
  if frames == nil and scene.frames == math.huge then
    check.fail(SAVE, "the scene has no end; give it a duration, or give the option frames")
  elseif frames == nil then
    return 0, scene.frames - 1
  end
  local final = math.min(scene.frames - 1, scenes.LAST_FRAME)
  local first = check.integer(check.options(frames, RANGE_KEYS, SAVE, "frames")[1], 0, final, SAVE, "frames: first")
  return first, check.integer(frames[2], first, final, SAVE, "frames: last")
end

-- Neither "50%done.png" nor "my%20dance.png" has a number's place.
local NUMBER_PLACES = { "^(.*)%%(0?%d)d([^/]*)$", "^(.*)%%(0%d%d)d([^/]*)$", "^(.*)%%(0?)d(%A[^/]*)$" }

---@param name string
---@param loosely? boolean take any %d, if there is no other place
---@return fun(frame: integer): string name_of
---@return boolean numbered whether the name has a place for the frame's number
function film.png_names(name, loosely)
  local head, width, tail
  for _, pattern in ipairs(NUMBER_PLACES) do
    if not head then
      head, width, tail = name:match(pattern)
    end
  end
  if loosely and not head then
    head, width, tail = name:match("^(.*)%%(0?)d([^/]*)$")
  end
  local function name_of(frame)
    return head and head .. ("%" .. width .. "d"):format(frame) .. tail or name
  end
  return name_of, head ~= nil
end

---Writes a scene as a GIF, or as PNG files.
---@param scene anim.Scene
---@param name string ends in .gif or .png; in a PNG's, %04d stands for the frame's number
---@param options? { frames: [integer, integer]? } the first and the last; all by default
function film.save(scene, name, options)
  check_kind(scene, "Scene", SAVE)
  local format = check.type(name, "string", SAVE, "file"):lower():match("%.(%w+)$")
  local first, last = read_range(scene, check.options(options, SAVE_KEYS, SAVE).frames)
  if format ~= "gif" and format ~= "png" then
    check.expected(name, SAVE, "file", "a name that ends in .gif or .png")
  end
  local name_of, numbered = film.png_names(name, last > first)
  if format == "png" and last > first and not numbered then
    check.fail(SAVE, "%s: a PNG holds one frame; put %%04d in the name, or give the option frames", name)
  end
  file.check_writable(format == "png" and name_of(first) or name, SAVE)
  local gif, picture = format == "gif" and new_gif(name, { fps = (scene.clock:rate()) }), nil
  for frame = first, last do
    picture = frame_of(scene, frame, picture, SAVE)
    if gif then
      gif:add(picture)
    else
      picture:save(name_of(frame))
    end
  end
  if gif then
    gif:close()
  end
end

return film
