-- Draws a frame of the scene out of sight, so that the last good picture outlasts an error. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local canvases = require(root .. ".backend.love.canvas")
local fit_glare = require(root .. ".stage.glare").fit
local guarded = require(root .. ".cli.preview.watchdog")
local guides = require(root .. ".cli.preview.guides")
local new_affine = require(root .. ".backend.love.affine")
local present = require(root .. ".backend.love.present")
local projection = require(root .. ".cli.preview.projection")
local scenes = require(root .. ".scene.init")

local graphics = love.graphics

local CALL, SAMPLES = "anim", 4
local BACKDROP = { 0.1, 0.1, 0.13 } -- behind a scene with no background
local VEIL, EDGE = { 0.04, 0.04, 0.055, 0.6 }, { 0.6, 0.6, 0.7 } -- over what lies past the picture

---@class anim.Shot
---@field canvas love.Canvas as large as the view's room
---@field x number where the view had the picture
---@field y number
---@field scale number
---@field guides anim.PlacedGuide[]
---@field world? anim.ToPicture through a 2D camera
---@field fixed anim.ToPicture

local recorder, transform = canvases.new(1, 1, SAMPLES, false), new_affine()

local picture = {}

---@param view anim.PreviewView
---@param width number of the picture in the window
---@param height number
local function veil_outside(view, width, height)
  local right, bottom = view.x + width, view.y + height
  graphics.setColor(VEIL)
  graphics.rectangle("fill", 0, 0, view.width, view.y)
  graphics.rectangle("fill", 0, bottom, view.width, view.height - bottom)
  graphics.rectangle("fill", 0, view.y, view.x, height)
  graphics.rectangle("fill", right, view.y, view.width - right, height)
  graphics.setColor(EDGE)
  graphics.rectangle("line", view.x - 0.5, view.y - 0.5, width + 1, height + 1)
end

---It leaves a push for its caller to undo, with any that the scene leaves.
---@param scene anim.Scene
---@param view anim.PreviewView
---@param canvas love.Canvas
---@return anim.Shot
local function paint(scene, view, canvas)
  local frame, width, height = scenes.frame_of(scene), scene.size[1] * view.scale, scene.size[2] * view.scale
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.clear()
  graphics.setColor(BACKDROP)
  graphics.rectangle("fill", view.x, view.y, width, height)
  graphics.setColor(1, 1, 1)
  present.aim(transform, view.x, view.y, 0, view.scale, view.scale, 0, 0)
  canvases.begin(recorder, scene.size[1], scene.size[2], transform:zoom(), SAMPLES)
  scenes.draw(scene, recorder, frame, CALL)
  local stage = scenes.stage_at(scene, frame, CALL)
  local glare = fit_glare(stage, {}, CALL, transform:zoom())
  present.show(recorder, transform, view:has_moved() and "target" or "picture", glare)
  if view:has_moved() then
    veil_outside(view, width, height)
  end
  local projection_for, is_3d = projection.of(stage)
  local shot = { canvas = canvas, x = view.x, y = view.y, scale = view.scale }
  shot.guides, shot.fixed = guides.gather(stage, projection_for), projection_for(nil, true)
  shot.world = not is_3d and projection_for() or nil
  return shot
end

---Draws the frame at which a scene stands.
---@param scene anim.Scene
---@param view anim.PreviewView
---@param canvas love.Canvas as large as the view's room
---@return boolean ok
---@return any shot or else the error
function picture.take(scene, view, canvas)
  local ok, result = guarded(paint, scene, view, canvas)
  while graphics.getStackDepth() > 0 do
    graphics.pop()
  end
  return ok, result
end

---Shows a shot where the view has the picture now.
---@param shot anim.Shot
---@param view anim.PreviewView
---@param brightness number
function picture.draw(shot, view, brightness)
  graphics.setColor(brightness, brightness, brightness)
  graphics.setBlendMode("alpha", "premultiplied")
  graphics.draw(shot.canvas, view.x, view.y, 0, view.scale / shot.scale, nil, shot.x, shot.y)
  graphics.setBlendMode("alpha")
end

return picture
