-- How a table of states plays the whole body's track: by clips whose options it has checked ahead, and which it can
-- save and put back. For the library's other folders.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local blends = require(root .. ".character.clips.blend")
local check = require(root .. ".base.check")
local clip_instance = require(root .. ".character.clips.clip_instance")
local playable = require(root .. ".character.clips.playable")
local read_settings = require(root .. ".character.clips.settings")
local track = require(root .. ".character.clips.track")

local directing = {}

directing.find, directing.new_blend, directing.steer = playable.find, blends.new, blends.set

---@param character anim.Character
---@param name any
---@return anim.Clip?
function directing.own_clip(character, name)
  return character._clips[name]
end

---@param character anim.Character
---@param source anim.Clip|anim.Blend|anim.Playable
---@param options anim.PlayOptions
---@param call string
---@return anim.ClipSettings settings for `play`
function directing.prepare(character, source, options, call)
  return (check.copy(read_settings(character, source, options, nil, call)))
end

---@param character anim.Character
---@param write fun(pose: anim.Pose) which writes a whole pose, by a clock of its own
---@param call string
---@return anim.ClipSettings settings for `play`
function directing.prepare_function(character, write, call)
  local function show(_, _, pose)
    write(pose)
    return 0, 0, 0, 0
  end
  local footfalls = { strides = 1, first = false }
  local source = { duration = 0, skeleton = character.skeleton, footfalls = footfalls, show = show }
  return (directing.prepare(character, source, {}, call))
end

---@param character anim.Character
---@param settings anim.ClipSettings
---@param fade number
---@param sync boolean
---@param label any is given back by `save`
---@return anim.ClipInstance
function directing.play(character, settings, fade, sync, label)
  local body = character._tracks[1]
  settings.sync = sync
  track.play(body, settings, character._updated and fade or 0, character._scratch)
  body[#body].label, character[1].stale = label, true
  return body[#body]
end

local WEIGHT = { "value", "goal", "from", "slope", "speed", "seconds", "left" }

---@param character anim.Character
---@param describe fun(label: any): table as plain data
---@return table[] saved an entry for each clip that shows. One with no label is saved as no clip.
function directing.save(character, describe)
  local saved = {}
  for i, each in ipairs(character._tracks[1]) do
    local entry = { time = each.time, rate = each.rate, cue = each.cue, shown = each.shown, history = {} }
    entry.label, entry.weight = each.label and describe(each.label), check.copy(each.weight)
    if blends.is(each.source) then
      entry.x, entry.y = blends.point(each.source)
    end
    for k = 1, i > 1 and #each.history or 0 do
      entry.history[k] = each.history[k]
    end
    saved[i] = entry
  end
  return saved
end

---@param entry any
---@param call string
---@param place string
local function check_entry(entry, call, place)
  check.not_negative(check.type(entry, "table", call, place).time, call, place .. ", time")
  check.number(entry.rate, call, place .. ", rate")
  check.integer(entry.cue, -2 ^ 53, 2 ^ 53, call, place .. ", cue")
  check.type(entry.weight, "table", call, place .. ", weight")
  for _, key in ipairs(WEIGHT) do
    if math.abs(check.number(entry.weight[key], call, place .. ", weight, " .. key)) > 1e300 then
      check.expected(entry.weight[key], call, place .. ", weight, " .. key, "a smaller number")
    end
  end
  if entry.weight.left > entry.weight.seconds then
    check.fail(call, "%s, weight: more of the fade is left than it lasts", place)
  end
end

---Checks what `save` gave, and changes nothing yet.
---@param character anim.Character
---@param saved any
---@param find fun(described: any): anim.ClipSettings, any the settings and the label
---@param call string
---@param place string
---@return fun(): anim.ClipInstance restore puts it all in place, and gives the one that plays
function directing.read(character, saved, find, call, place)
  local body, points = track.new(nil, false), {}
  for i, entry in ipairs(check.list(saved, call, place)) do
    check_entry(entry, call, place)
    local settings, label = track.SILENCE, nil
    if entry.label ~= nil then
      settings, label = find(entry.label)
    end
    local each = track.push(body, settings, character._scratch)
    if each.clip then
      clip_instance.place(each, math.min(entry.time, each.clip.duration), character._scratch)
    end
    each.label, each.rate, each.cue, each.shown = label, entry.rate, entry.cue, entry.shown == true
    for _, key in ipairs(WEIGHT) do
      each.weight[key] = entry.weight[key] + 0.0
    end
    for k, value in ipairs(check.list(entry.history, call, place .. ", history")) do
      if k > #each.history or math.abs(check.number(value, call, place .. ", history")) > 1e6 then
        check.fail(call, "%s, history: it is not of this skeleton", place)
      end
      each.history[k] = value
    end
    if blends.is(each.source) then
      points[i] = { check.number(entry.x, call, place .. ", x"), check.number(entry.y, call, place .. ", y") }
    end
  end
  table.remove(body, 1)
  if not (body[1] and body[#body].label) then
    check.fail(call, "%s: no clip is playing in it", place)
  end
  return function()
    for i, point in pairs(points) do
      blends.set(body[i].source, point[1], point[2])
    end
    character._tracks[1] = body
    character[1]:advance(0.0)
    return body[#body]
  end
end

return directing
