-- What the mouse does in the previewer. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local editor = require(root .. ".cli.preview.editor")
local guides = require(root .. ".cli.preview.guides")
local projection = require(root .. ".cli.preview.projection")

local SLOP = 3 -- pixels that a click may move
local WHEEL_ZOOM = 2 ^ 0.25

---@class anim.Drag
---@field move fun(x: number, y: number) once the cursor has left where it was pressed
---@field drop? fun()
---@field click? fun() in place of both, if it has not
---@field holds_time? boolean
---@field handle? anim.GuideHandle
---@field edits? anim.Edits as they would be if it were dropped now
---@field label? anim.Label
---@field time? number of that label
---@field button? integer
---@field x? number where it was pressed
---@field y? number
---@field moved? boolean

---@param preview anim.Preview
---@param x number
---@return anim.Drag
local function scrub(preview, x)
  local function move(across)
    preview.playback:go(preview.bar:frame_at(across))
  end
  move(x)
  return { holds_time = true, move = move }
end

---@param preview anim.Preview
---@param x number
---@return anim.Drag
local function drag_loop(preview, x)
  local from, first, last = preview.bar:frame_at(x), nil, nil
  return {
    holds_time = true,
    move = function(across)
      local to = preview.bar:frame_at(across)
      first, last = math.min(from, to), math.max(from, to)
      preview:set_loop(first, last, false)
    end,
    drop = function()
      preview:set_loop(first, last, true)
    end,
  }
end

---@param preview anim.Preview
---@param label anim.Label
---@param x number
---@return anim.Drag
local function drag_label(preview, label, x)
  local playback, bar, edits = preview.playback, preview.bar, preview.edits
  local drag = { holds_time = true, label = label, time = label.time }
  function drag.move(across)
    local time = assert(playback.scene).clock:seconds(bar:frame_at(bar:x_of(label.time) + across - x))
    if edits then
      drag.edits = editor.with_label(edits, label.name, time - label.time)
      drag.time = label.time + (drag.edits.labels[label.name] or 0) - (edits.labels[label.name] or 0)
    end
  end
  function drag.click()
    playback:go(playback:frame_from(label.time))
  end
  return drag
end

---@param preview anim.Preview
---@param handle anim.GuideHandle
---@param x number
---@param y number
---@return anim.Drag
local function drag_point(preview, handle, x, y)
  local drag, move, scale =
    { holds_time = true, handle = handle }, editor.grab(preview.edits, handle), preview.view.scale
  function drag.move(across, down)
    drag.edits = move((across - x) / scale, (down - y) / scale, 1 / scale) or drag.edits
  end
  return drag
end

---@param preview anim.Preview
---@param x number
---@param y number
---@return anim.Drag
local function pan(preview, x, y)
  return {
    move = function(across, down)
      preview.view:pan(across - x, down - y)
      x, y = across, down
    end,
  }
end

---@param preview anim.Preview
---@param x number
---@param y number
---@return anim.GuideHandle?
local function handle_at(preview, x, y)
  local shot, edits = preview.shots.shown, preview.edits
  local can_edit = preview.shows_paths and preview.shots.current and y < preview.bar.top
  return shot and edits and can_edit and guides.handle_at(shot.guides, edits, preview.view, x, y) or nil
end

---@param preview anim.Preview
---@param x number in the window
---@param y number
---@param project? anim.ToPicture
---@return number[]? point
local function point_at(preview, x, y, project)
  return project and projection.invert(project, { 0, 0 }, preview.view:to_picture(x, y))
end

local mouse = {}

---@param preview anim.Preview
function mouse.pressed(preview, x, y, button)
  if preview.drag or not preview.playback.scene then
    return
  end
  local drag
  if y >= preview.bar.top then
    local label = preview.bar:label_at(x, y)
    drag = (button ~= 1 or love.keyboard.isDown("lshift", "rshift")) and drag_loop(preview, x)
      or label and drag_label(preview, label, x)
      or scrub(preview, x)
  else
    local handle, shot = button == 1 and handle_at(preview, x, y), preview.shots.shown
    local point = button == 1 and point_at(preview, x, y, shot and shot.fixed)
    drag = handle and drag_point(preview, handle, x, y) or pan(preview, x, y)
    drag.click = point and function()
      preview.playback:press(point[1], point[2])
    end or nil
  end
  preview.drag, drag.button, drag.x, drag.y = drag, button, x, y
end

---@param preview anim.Preview
function mouse.moved(preview, x, y)
  local drag, shot = preview.drag, preview.shots.shown
  local point = not drag and point_at(preview, x, y, shot and shot.fixed)
  if point then
    preview.playback:hover(point[1], point[2])
  elseif drag then
    drag.moved = drag.moved or math.abs(x - drag.x) + math.abs(y - drag.y) > SLOP
    if drag.moved then
      drag.move(x, y)
    end
  end
end

---@param preview anim.Preview
function mouse.released(preview, button)
  local drag = preview.drag
  if drag and drag.button == button then
    preview.drag = nil
    local finish = drag[drag.moved and "drop" or "click"]
    if drag.edits then
      preview:commit(drag.edits)
    elseif finish then
      finish()
    end
  end
end

---@param preview anim.Preview
---@param turns number
function mouse.wheel(preview, turns)
  if love.keyboard.isDown("lctrl", "rctrl", "lgui", "rgui") then
    preview.view:zoom_by(WHEEL_ZOOM ^ turns, love.mouse.getPosition())
  else
    preview.playback:step(-turns)
  end
end

---@param preview anim.Preview
---@return string? text the cursor's place in the picture, and in the world if a 2D camera makes that another
function mouse.coordinates(preview)
  local shot, x, y = preview.shots.shown, love.mouse.getPosition()
  local point = shot and love.window.hasMouseFocus() and y < preview.bar.top and point_at(preview, x, y, shot.fixed)
  if not (shot and point) then
    return nil
  end
  local function text(place, project)
    local left, top = project(place[1], place[2])
    local right, bottom = project(place[1] + 1, place[2])
    local pixels = math.sqrt((right - left) ^ 2 + (bottom - top) ^ 2) * preview.view.scale
    local number = ("%%.%df"):format(math.max(0, math.min(math.ceil(math.log(pixels / 2, 10)), 6)))
    return (number .. ", " .. number):format(place[1], place[2])
  end
  local world, in_picture = point_at(preview, x, y, shot.world), text(point, shot.fixed)
  local in_world = world and text(world, shot.world) or in_picture
  return in_world == in_picture and "x, y  " .. in_picture or ("x, y  %s    fixed  %s"):format(in_world, in_picture)
end

return mouse
