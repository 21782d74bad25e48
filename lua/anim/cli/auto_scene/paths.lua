-- The automatic scene of an SVG file or of tuples: the paths, with a dot that travels each. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local show = require(root .. ".cli.auto_scene.show")
local strokes_of = require(root .. ".cli.auto_scene.strokes")

local SECONDS, FILL, MOST_DOTS = 4, 0.84, 100
local AREA = { 800, 600 } -- for a path that has shares and names none
local SIDE_3D = 2 -- of the box into which a 3D path is scaled

---@param request anim.AutoSceneRequest
---@return anim.Path[]
local function read_svg(request)
  local paths, id = request.data or anim.load_svg(request.file), request.options.id
  if id and not check.is(paths[id] or paths[tonumber(id) or false], "anim.Path") then
    local named = {}
    for key in pairs(paths) do
      named[key] = type(key) == "string" or nil
    end
    show.unknown(request.file, "path", id, check.names(named))
  elseif not paths[1] then
    show.fail(request.file, "it has no paths or shapes")
  end
  return id and { paths[id] or paths[tonumber(id)] } or paths
end

---@param request anim.AutoSceneRequest
---@return anim.Path[]
local function read_tuples(request)
  local path = request.data
  if request.kind == "renpy" then
    path = show.from(request.file, anim.renpy_path, file.read(request.file, "anim"))
  elseif type(path) == "table" then
    path = show.from(request.file, anim.path, path)
  end
  local tuples = path:totable()
  tuples.area = tuples.area or not pcall(path.bounds, path) and AREA or nil
  return { anim.path(tuples) }
end

---The box round the paths. One of tuples takes in its control points too, which a preview shows.
---@param paths anim.Path[]
---@param with_controls boolean
---@return anim.AutoSceneBox
---@return boolean is_3d
local function measure(paths, with_controls)
  local box, is_3d = show.box(), select(3, paths[1]:at(0)) ~= nil
  for _, path in ipairs(paths) do
    local a, b, c, d, e, f = path:bounds()
    if is_3d then
      box:add(a, b, c):add(d, e --[[@as number]], f)
    elseif #paths == 1 or path:length() > 0 then
      box:add(a, b):add(c, d)
    end
    for _, tuple in ipairs(with_controls and path:transform({}):totable() or {}) do
      for _, point in ipairs(tuple) do
        if type(point) == "table" then
          box:add(point[1], point[2], is_3d and point[3] or nil)
        end
      end
    end
  end
  return box, is_3d
end

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local paths = request.kind == "svg" and read_svg(request) or read_tuples(request)
  local width, height = show.size(request, 640, request.kind == "svg" and 480 or 360)
  local box, is_3d = measure(paths, request.kind ~= "svg")
  local scale = is_3d and SIDE_3D / box:longest() or box:fit(FILL * width, FILL * height)
  local move = { sx = scale, sy = scale, x = -box:middle(1) * scale, y = -box:middle(2) * scale }
  if is_3d then
    move.sz, move.z = scale, -box:middle(3) * scale
  else
    move.x, move.y = move.x + width / 2, move.y + height / 2
  end
  local pixel = is_3d and 2 * SIDE_3D / math.min(width, height) or 1
  local placed, strokes = {}, {}
  for i, path in ipairs(paths) do
    placed[i] = path:transform(move)
    strokes[i] = strokes_of(placed[i])
  end
  local duration = show.whole_frames(request, SECONDS)
  local weight = #paths > 20 and 0.6 * pixel or pixel

  return function()
    local actors, every = {}, math.ceil(#placed / MOST_DOTS)
    for i, path in ipairs(placed) do
      local hue = show.HUES[(i - 1) % #show.HUES + 1]
      for _, stroke in ipairs(strokes[i]) do
        actors[#actors + 1] = { line = stroke, width = 2.5 * weight, color = hue, alpha = 0.8 }
      end
      if (i - 1) % every == 0 and (#placed == 1 or path:length() > 0) then
        local motion = { path, duration, loop = true }
        actors[#actors + 1] = { name = "dot " .. i, circle = 6 * weight, color = show.INK, motion = motion, layer = 1 }
      end
    end
    local far = math.max(1, height / width)
    local camera = is_3d and { position = { 2 * far, 1.6 * far, 3.9 * far } } or nil
    return { size = { width, height }, duration = duration, background = show.PAPER, camera = camera, actors = actors }
  end
end
