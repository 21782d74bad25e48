-- Draws a pose as a shaded figure, on any canvas.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage%.figure$")
local body = require(root .. ".stage.figure.body")
local check = require(root .. ".base.check")
local rig = require(root .. ".stage.figure.rig")
local solids = require(root .. ".stage.figure.solids")

---@class anim.figure
local figure = {}

---@class anim.FigureOptions
---@field x? number where the model's origin goes; the middle by default
---@field y? number near the bottom by default
---@field height? number of the standing figure, in pixels; 80% of the canvas by default
---@field yaw? number 0 shows the front, and a quarter turn faces right
---@field pitch? number how far the camera looks down; 0.15 by default
---@field ground? boolean stand the lower foot on the floor
---@field shadow? boolean true by default
---@field alpha? number fades the figure, its shadow and its props as one piece; 1 by default
---@field colors? table<"skin"|"hair"|"shirt"|"trousers"|"left"|"right", number[]>
---@field behind? anim.FigureProp draws what is behind the body, such as hair
---@field held? anim.FigureProp draws what is in front of the body, and behind its nearer arm

---It draws in metres with y up. `project` takes a point of model space there, and gives its depth too.
---@alias anim.FigureProp fun(canvas: anim.Canvas, project: anim.Projection)
---@alias anim.Projection fun(x: number, y: number, z: number): number, number, number

local CALL = "figure.draw"
local OPTIONS = check.keys("x", "y", "height", "yaw", "pitch", "ground", "shadow", "alpha", "colors", "behind", "held")
local COLORS = check.keys("skin", "hair", "shirt", "trousers", "left", "right")
local PROPS = { "behind", "held" }
local SHADOW_RINGS = 7

local function check_colors(colors)
  check.options(colors, COLORS, CALL, "colors")
  for name in pairs(COLORS) do
    local color = colors[name]
    if color ~= nil and (type(color) ~= "table" or #color ~= 3) then
      check.expected(color, CALL, "colors, " .. name, "{r, g, b}")
    end
    for i = 1, color and 3 or 0 do
      check.number(color[i], CALL, name)
    end
  end
  return colors
end

local function draw_shadows(canvas, parts, floor, pitch)
  local squash = math.sin(pitch)
  for _, shadow in ipairs(body.shadows) do
    local part = (parts[shadow.side] or parts)[shadow.part]
    local first, last = part[1], part[#part]
    if first then
      local near = 1 - (math.min(first.bottom, last.bottom) - floor) / shadow.reach
      canvas:color(0, 0, 0.03, shadow.alpha * math.min(near, 1) / SHADOW_RINGS)
      for ring = 1, SHADOW_RINGS do
        local radius = shadow.radius * (0.3 + 0.7 * ring / SHADOW_RINGS)
        solids.ellipse(canvas, (first.x + last.x) / 2, -part.depth * squash, radius, radius * squash)
      end
    end
  end
end

local function direction(joint, v)
  local length = math.sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2)
  return rig.turn(joint, v[1] / length, v[2] / length, v[3] / length)
end

local function color_of(colors, color)
  return colors[color] or body.colors[color] or color
end

local stroke = {}

local function draw_face(canvas, skull, colors)
  local radius = skull.size[1]
  canvas:color(body.smile.color)
  for i = 2, #body.smile do
    local ax, ay, az = direction(skull.base, body.smile[i - 1])
    local bx, by, bz = direction(skull.base, body.smile[i])
    if az > 0 and bz > 0 then
      stroke[1], stroke[2] = skull.x + ax * radius, skull.y + ay * radius
      stroke[3], stroke[4] = skull.x + bx * radius, skull.y + by * radius
      canvas:line(stroke, body.smile.width)
    end
  end
  for _, patch in ipairs(body.face) do
    local x, y, z = direction(skull.base, patch)
    canvas:color(color_of(colors, patch.color))
    solids.patch(canvas, skull, patch.color == "hair" and radius * 1.06 or radius, x, y, z, patch.angle)
  end
end

local function paint_part(canvas, colors, part, ...)
  solids.skin(canvas, color_of(colors, part.color), part, ...)
end

---Paints what there is of an arm in front of the trunk, or what there is behind it.
local function paint_arm(canvas, colors, arm, trunk, in_front)
  local upper, lower, hand = arm.upper_arm, arm.forearm, arm.hand
  local has_upper, has_lower = (upper.depth > trunk) == in_front, (lower.depth > trunk) == in_front
  local hand_is_near = hand.depth > lower.depth + 0.06
  if has_lower and not hand_is_near then
    paint_part(canvas, colors, hand)
  end
  if has_upper and has_lower then
    paint_part(canvas, colors, upper, lower)
    if lower.depth > upper.depth then
      solids.raise(canvas, color_of(colors, lower.color), lower)
    end
  elseif has_upper or has_lower then
    paint_part(canvas, colors, has_upper and upper or lower)
  end
  if has_lower and hand_is_near then
    paint_part(canvas, colors, hand)
  end
end

local function paint_prop(canvas, prop)
  if prop then
    canvas:push()
    local ok, problem = pcall(prop, canvas, rig.project)
    canvas:pop()
    if not ok then
      error(problem, 0)
    end
  end
end

local function paint_arms(canvas, colors, parts, in_front, held)
  local far, near, trunk = parts.left, parts.right, parts.torso.depth - 0.07
  if far.forearm.depth > near.forearm.depth then
    far, near = near, far
  end
  paint_arm(canvas, colors, far, trunk, in_front)
  paint_prop(canvas, held)
  paint_arm(canvas, colors, near, trunk, in_front)
end

local function paint_legs(canvas, colors, parts)
  local far, near = parts.left, parts.right
  if far.leg.depth > near.leg.depth then
    far, near = near, far
  end
  paint_part(canvas, colors, far.foot)
  paint_part(canvas, colors, parts.pelvis, far.leg, near.leg)
  paint_part(canvas, colors, near.foot)
  solids.raise(canvas, color_of(colors, near.leg.color), near.leg)
end

local function paint_head(canvas, colors, parts)
  local skull = parts.head[1]
  if skull then
    paint_part(canvas, colors, parts.nose)
    paint_part(canvas, colors, parts.head)
    draw_face(canvas, skull, colors)
  end
end

---Sorting by depth alone would make parts that meet swap places from frame to frame. So the trunk
---is stacked from the feet up, and only the arms go in front of it or behind.
local function paint(canvas, parts, colors, x, y, scale, floor, pitch, shadow, options)
  canvas:translate(x, y):scale(scale, -scale)
  if shadow then
    draw_shadows(canvas, parts, floor, pitch)
  end
  canvas:translate(0, -floor * math.cos(pitch))
  paint_prop(canvas, options.behind)
  paint_arms(canvas, colors, parts, false)
  paint_legs(canvas, colors, parts)
  paint_part(canvas, colors, parts.torso)
  paint_part(canvas, colors, parts.neck)
  paint_head(canvas, colors, parts)
  paint_arms(canvas, colors, parts, true, options.held)
end

---Draws a pose by its roles. The canvas keeps its colour and transform.
---@param canvas anim.Canvas
---@param pose anim.Pose of a skeleton that is fitted, or rests with +Y up, facing +Z
---@param options? anim.FigureOptions
function figure.draw(canvas, pose, options)
  check.canvas(canvas, "polygon", CALL)
  if not check.is(pose, "anim.Pose") then
    check.expected(pose, CALL, "pose", "an anim.Pose")
  end
  options = check.options(options, OPTIONS, CALL)
  local width, height = canvas:size()
  local x, y = check.optional(options.x, width / 2, CALL, "x"), check.optional(options.y, height * 0.9, CALL, "y")
  local scale = check.not_negative(check.optional(options.height, height * 0.8, CALL, "height"), CALL, "height")
    / body.HEIGHT
  local yaw, pitch =
    check.optional(options.yaw, 0, CALL, "yaw"), check.optional(options.pitch, rig.PITCH, CALL, "pitch")
  local ground, shadow =
    check.flag(options.ground, false, CALL, "ground"), check.flag(options.shadow, true, CALL, "shadow")
  local alpha = check.optional(options.alpha, 1, CALL, "alpha")
  local colors = options.colors == nil and body.colors or check_colors(options.colors)
  for _, key in ipairs(PROPS) do
    if options[key] ~= nil then
      check.callable(options[key], CALL, key)
    end
  end
  local parts = rig.place(pose, yaw, pitch)
  if not parts then
    check.fail(CALL, "pose: its skeleton has no joint with a role, such as hips")
  end
  local floor = ground and rig.lowest(parts) or 0
  if alpha <= 0 then
    return
  elseif alpha < 1 then
    canvas:push_group()
  end
  canvas:push()
  local ok, problem = pcall(paint, canvas, parts, colors, x, y, scale, floor, pitch, shadow, options)
  canvas:pop()
  if alpha < 1 then
    canvas:pop_group(alpha)
  end
  if not ok then
    error(problem, 0)
  end
end

return figure
