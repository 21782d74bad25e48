-- Works out which frames to render, from --frames, or from --from and --to. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")
local MOMENT = require(root .. ".time.moment").MOMENT

---@param scene anim.Scene
---@param name string
---@param option string
---@param after integer a label that the scene reaches several times counts where it first lies past this frame
---@return integer? frame the first that starts at or after the label
local function frame_of_label(scene, name, option, after)
  local names = {}
  for _, label in ipairs(scene.labels) do
    names[label.name] = true
    local frame = label.time > MOMENT and scene.clock:frame(math.max(0, label.time - 2 * MOMENT)) + 1 or 0
    if label.name == name and frame > after then
      return frame
    end
  end
  if not names[name] then
    local known = check.names(names)
    local advice = known[1] and "it has " .. table.concat(known, ", ") or "it has none"
    error(("%s: the scene has no label %s; %s"):format(option, check.describe(name), advice), 0)
  end
end

---@param scene anim.Scene
---@param from? string
---@param to? string
---@return { first: integer, last: integer? }
local function between_labels(scene, from, to)
  local first = from and frame_of_label(scene, from, "--from", -1) or 0
  local stop = to and frame_of_label(scene, to, "--to", first)
  if first >= scene.frames then
    error(("--from: the scene has no frames after %s"):format(check.describe(from)), 0)
  elseif to and not stop then
    local start = from and check.describe(from) or "the start"
    error(("--to: there are no frames from %s to %s"):format(start, check.describe(to)), 0)
  end
  return { first = first, last = stop and math.min(stop, scene.frames) - 1 }
end

---@param scene anim.Scene
---@param given table<string, any> the command's options
---@return integer first
---@return integer last
return function(scene, given)
  local range = given.frames or between_labels(scene, given.from, given.to)
  local first, last, final = range.first, range.last, scene.frames - 1
  if not last and final == math.huge then
    error("the scene has no end; give it a duration, or pick frames with --frames A-B", 0)
  elseif first > final then
    error(("--frames: frame %d is past the end; the scene has the frames 0-%d"):format(first, final), 0)
  elseif last and last > final then
    console.complain(("the scene ends at frame %d, so the render stops there"):format(final))
  end
  return first, math.min(last or final, final)
end
