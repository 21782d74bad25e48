-- Walks for the built-in figure, with their footfalls at known times.
local figures = require "spec.support.bodies.character"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local gaits = {}

-- The left leg is furthest ahead at the share `first` of each stride, and each knee bends as its leg comes through.
-- The hips go `metres` in the whole clip. With `way` -1, it walks backwards.
function gaits.clip(skeleton, name, seconds, first, options)
  options = options or {}
  local strides, way, channels = options.strides or 1, options.way or 1, {}
  for side, shift in pairs({ l = 0, r = 0.5 }) do
    local thigh, shin = {}, {}
    for k = 0, 48 * strides do
      local angle = 2 * math.pi * (k / 48 - first - shift)
      thigh[k + 1] = -0.5 * way * math.cos(angle)
      shin[k + 1] = 0.6 * math.max(0, -math.sin(angle)) ^ 2
      thigh[k + 1] = thigh[k + 1] - shin[k + 1] / 2
    end
    channels[#channels + 1] = figures.turns("thigh_" .. side, 1, unpack(thigh))
    channels[#channels + 1] = figures.turns("shin_" .. side, 1, unpack(shin))
  end
  local hips = { "hips", "position", { 0, 1, 0 }, { 0, 1, options.metres or 0 } }
  return figures.clip(skeleton, name, seconds, hips, unpack(channels))
end

-- The figure's model, with a Stroll and a Jog that are half a cycle apart.
function gaits.model()
  local model = figures.model()
  for _, clip in ipairs({
    gaits.clip(model.skeleton, "Stroll", 4 / 3, 0.125, { metres = 1.5 }),
    gaits.clip(model.skeleton, "Jog", 11 / 12, 0.625, { metres = 3 }),
    gaits.clip(model.skeleton, "Twice", 2, 0.25, { strides = 2, metres = 4 }),
    gaits.clip(model.skeleton, "Back", 1, 0.25, { way = -1, metres = -1 }),
  }) do
    model.clips[#model.clips + 1], model.clips[clip.name] = clip, clip
  end
  return model
end

-- How far the left foot is ahead of the right.
function gaits.lead(pose)
  return select(3, pose:world("foot_l")) - select(3, pose:world("foot_r"))
end

return gaits
