-- A character on its own: a figure, or its model's meshes through a stage with one actor. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local character = require(root .. ".character.init")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local figure = require(root .. ".stage.figure.init")
local read = require(root .. ".backend.love.read")
local stages = require(root .. ".stage.init")

local HEIGHT, SIDE = 100, 1024
local KEYS = check.keys("height", "yaw", "figure", "lights", "ambient", "lit")
local FIGURE_KEYS = check.keys("pitch", "ground", "shadow", "colors", "behind", "held")
local NONE = {}

---All the characters of a model share a stage, and so its textures. Each of them holds it.
---@type table<anim.Model, anim.Stage>
local stages_by_model = setmetatable({}, { __mode = "kv" })

local characters = { SIDE = SIDE }

---@param subject anim.Character|table
---@param options any
---@param call string
function characters.style(subject, options, call)
  options = check.options(options, KEYS, call)
  if options.height ~= nil then
    check.not_negative(options.height, call, "height")
  end
  if options.yaw ~= nil then
    check.number(options.yaw, call, "yaw")
  end
  if options.figure and options.figure ~= true then
    check.options(options.figure, FIGURE_KEYS, call, "figure")
  end
  if options.lit ~= nil then
    check.type(options.lit, "boolean", call, "lit")
  end
  if options.ambient ~= nil then
    read.numbers(options.ambient, 3, 4, call, "ambient")
  end
  local lights = options.lights
  if lights ~= nil and not check.is(lights, "anim.Lights") then
    lights =
      error_context.call(call, require(root .. ".native.core").lights, check.type(lights, "table", call, "lights"))
  end
  local style = character.attached(subject, "style")
  for key, value in next, options do
    style[key] = key == "lights" and lights or value
  end
end

local figure_options = { x = 0, y = 0 }

local function draw_figure(canvas, subject, style)
  local given = type(style.figure) == "table" and style.figure or NONE
  for key in next, FIGURE_KEYS do
    figure_options[key] = given[key]
  end
  figure_options.height, figure_options.yaw = style.height or HEIGHT, style.yaw
  figure.draw(canvas, subject.pose, figure_options)
end

local function draw_meshes(canvas, subject, style)
  local model = character.model(subject)
  local stage = stages_by_model[model]
    or stages.make({ size = { SIDE, SIDE }, actors = { { name = "character", model = model } } })
  stages_by_model[model], character.attached(subject, "drawing").stage = stage, stage
  local actor = stage:find("character") --[[@as anim.Actor]]
  actor.character, actor.height, actor.yaw, actor.lit = subject, style.height or HEIGHT, style.yaw or 0, style.lit
  stage.lights, stage.ambient = style.lights, style.ambient
  stage:draw(canvas)
end

---Records a character with its origin at 0, 0.
---@param canvas anim.LoveCanvas of SIDE x SIDE
---@param subject anim.Character|table
---@return boolean has_props which may reach anywhere
function characters.draw(canvas, subject)
  local style, model = character.attached(subject, "style"), character.model(subject)
  local meshes = model and model.meshes
  if not character.updated(subject) then
    subject:update(0)
  end
  local draw = meshes and meshes[1] and not style.figure and draw_meshes or draw_figure
  draw(canvas, subject, style)
  return type(style.figure) == "table" and (style.figure.behind or style.figure.held) ~= nil
end

function characters.release()
  for _, stage in pairs(stages_by_model) do
    stage:close()
  end
end

return characters
