-- Uses what a parser gave, as a game would. Each raises if a number is not finite.
local anim = require "anim"

local use = {}

local MOST = 6 -- of the paths, clips, meshes or tags of one file

local function finite(what, ...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if value - value ~= 0 then
      error(("%s gave a number that is not finite"):format(what), 0)
    end
  end
end

local function all_finite(what, list)
  for i = 1, list and #list or 0, math.ceil((list and #list or 0) / 500 + 0.5) do
    finite(what, list[i])
  end
end

-- Goes through the first of a list's items, and the last.
local function each(list, fn)
  for i = 1, math.min(#list, MOST) do
    fn(list[i < MOST and i or #list])
  end
end

local TIMES = { 0, 0.001, 0.25, 0.5, 0.7, 1 }
local times, points, angles = anim.buffer(TIMES), anim.buffer(3 * #TIMES), anim.buffer(#TIMES)

function use.path(path)
  local left, top, right, bottom = path:bounds()
  finite("path:bounds", left, top, right, bottom)
  finite("path:length", path:length())
  for _, t in ipairs(TIMES) do
    finite("path:at", path:at(t))
    finite("path:place", path:place(t, 800, 600, 20, 10))
    finite("path:angle", path:angle(t))
    finite("path:tangent", path:tangent(t))
    finite("path:at_distance", path:at_distance(t * path:length()))
  end
  path:sample(times, points, angles)
  all_finite("path:sample", points)
  all_finite("path:sample's angles", angles)
  finite("path:nearest", path:nearest(3, 4))
  all_finite("path:polyline", path:polyline(1 + path:length() / 100))
  finite("path:reverse", path:reverse():at(0.3))
  finite("path:totable", anim.path(path:totable()):at(0.3))
end

function use.paths(paths)
  each(paths, use.path)
end

local LAYOUT = { normal = 12 }
local humanoid = anim.humanoid()
local dance = anim.routine({ bpm = 120, hip_swing = 0.08, arm_swing = 0.6 })

local function use_pose(pose, meshes)
  local matrices = anim.buffer(16 * pose:skeleton():count())
  pose:matrices(matrices)
  all_finite("pose:matrices", matrices)
  each(meshes, function(mesh)
    all_finite("mesh:palette", mesh:palette(pose, anim.buffer(16 * #mesh.palette_joints)))
    all_finite("mesh:skin", mesh:skin(pose, anim.buffer(6 * mesh.vertex_count), LAYOUT))
  end)
end

-- A rig may lack the joints that a call needs, and then the call must say so.
local function unless_refused(name, fn, ...)
  local ok, result = pcall(fn, ...)
  if not ok and not result:find(name .. ": ", 1, true) then
    error(result, 0)
  end
  return ok and result
end

function use.model(model)
  local pose = model.skeleton:pose()
  use_pose(pose, model.meshes)
  each(model.meshes, function(mesh)
    all_finite("mesh.positions", mesh.positions)
    all_finite("mesh.normals", mesh.normals)
    all_finite("mesh.uvs", mesh.uvs)
    if mesh.texture and not mesh.texture.file then
      mesh.texture:bytes()
    end
  end)
  each(model.clips, function(clip)
    finite("clip.duration", clip.duration)
    use_pose(clip:apply(pose:reset(), clip.duration * 0.37), model.meshes)
    use_pose(clip:apply(pose:reset(), clip.duration, 0.5), model.meshes)
    finite("clip:add", clip:add(pose:reset(), clip.duration * 0.8):rotation(1))
  end)
  if model.skeleton:morphs()[1] ~= nil or model.springs and model.springs[1] then
    local hero = anim.character(model)
    use_pose((model.gaze and hero:gaze({ 1, 2, 3 }) or hero):update(0.1), model.meshes)
    for morph = 1, math.min(#model.skeleton:morphs(), 20) do
      pose:set_morph(morph, 1)
    end
    use_pose(pose, model.meshes)
  end
  local clip = model.clips[1]
  local moved = clip and unless_refused("clip:retarget", clip.retarget, clip, humanoid)
  if moved then
    use_pose(moved:apply(humanoid:pose(), clip.duration / 2), {})
  end
  if unless_refused("routine:apply", dance.apply, dance, pose:reset(), 0.3) then
    use_pose(pose, {})
  end
end

function use.sheet(sheet)
  local function shows(frame)
    assert(sheet.frames[frame], "it played a frame that the sheet lacks")
    finite("sheet:offset", sheet:offset(frame, true, true))
    for i = 1, math.min(#sheet.slices, 4) do
      finite("sheet:slice", select(2, sheet:slice(i, frame, true, true)))
    end
  end
  local function play(tag)
    local book = sheet:flipbook(tag)
    assert(book:duration() > 0, "flipbook:duration is not above 0")
    for _, speed in ipairs({ 1, -2 }) do
      local sprite = sheet:sprite(tag, { speed = speed })
      for _, dt in ipairs({ 0, 1 / 60, 0.35, 86400 }) do
        sprite:update(dt)
        shows(sprite:frame())
        shows((select(2, book:at(dt))))
      end
    end
  end
  play(nil)
  each(sheet.tags, play)
end

return use
