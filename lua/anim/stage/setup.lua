-- Reads the table that describes a stage. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local calls = require(root .. ".tween.calls")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local player = require(root .. ".time.player.init")
local records = require(root .. ".stage.actor.record")
local sounds = require(root .. ".stage.verbs.sound")
local tempos = require(root .. ".time.tempo")

local CALL = "anim.stage"
local LAYER_KEYS, SORTS = check.keys("sort"), check.choices("texture", "y", "added")

local SHEET_FILES = check.keys("json", "ase", "aseprite")

local setup = {}

-- stylua: ignore
setup.KEYS = check.keys(
  "size", "background", "camera", "lights", "ambient", "bands", "layers", "textures", "glare", "actors", "timeline",
  "script", "folder", "dialogue", "tempo"
)

---@param size any
---@return number[]?
function setup.size(size)
  if size ~= nil then
    local width, height = fields.pair(size, CALL, "size", "{width, height}")
    return { check.positive(width, CALL, "size[1]"), check.positive(height, CALL, "size[2]") }
  end
end

---@param bands any
---@return anim.Bands?
function setup.bands(bands)
  if bands == nil or check.is(bands, "anim.Bands") then
    return bands
  end
  return (error_context.call(CALL .. ": bands", core.fade.bands, bands))
end

---@param tempo any a map, its table, or a MIDI file's name
---@param load anim.AssetLoader
---@return anim.Tempo?
function setup.tempo(tempo, load)
  if type(tempo) == "string" then
    return load("tempo", tempo, CALL .. ": tempo")
  end
  return tempo ~= nil and tempos.get(tempo, CALL, "tempo") or nil
end

---@param layers any
---@return table<number, string> sorts
function setup.sorts(layers)
  local sorts = {}
  for number, layer in pairs(layers == nil and sorts or check.type(layers, "table", CALL, "layers")) do
    local place = ("layers[%s]"):format(check.describe(check.number(number, CALL, "a key of layers")))
    sorts[number] = check.choice(check.options(layer, LAYER_KEYS, CALL, place).sort, SORTS, CALL, place .. ", sort")
  end
  return sorts
end

---@param textures any
---@param load anim.AssetLoader
---@return table<anim.Image, integer>? ranking nil if the stage lists none
function setup.ranking(textures, load)
  if textures == nil then
    return nil
  end
  local ranking = {}
  for i, source in ipairs(check.list(textures, CALL, "textures")) do
    local place = ("%s: textures[%d]"):format(CALL, i)
    if type(source) == "table" or type(source) == "string" and SHEET_FILES[source:lower():match("%.(%a+)$")] then
      ranking[load("sheet_image", load("sheet", source, place).image, place)] = i
    else
      ranking[load("image", source, place)] = i
    end
  end
  return ranking
end

---@param stage anim.Stage
---@param target any
---@param place string
---@return any target
local function find_target(stage, target, place)
  if type(target) ~= "string" then
    return target
  end
  local named = stage._actors.named
  local record = named[target]
  local own = { camera = stage.camera, glare = stage.glare } ---@type table<string, any>
  if record and record.later ~= record then
    check.fail(CALL, "%s: more than one actor has the name %s", place, check.describe(target))
  elseif not (record or own[target]) then
    for name in pairs(named) do
      own[name] = true
    end
    check.fail(
      CALL,
      "%s: no actor has the name %s%s",
      place,
      check.describe(target),
      check.hint(target, check.names(own))
    )
  end
  return record and record.actor or own[target]
end

---@param stage anim.Stage
---@param entry table
---@param place string
---@return table step a copy, with tables in place of names
local function read_step(stage, entry, place)
  local step = check.copy(entry)
  if type(step.each) == "table" then
    step.each = check.copy(step.each)
    for i, target in ipairs(step.each) do
      step.each[i] = find_target(stage, target, ("%s, each[%d]"):format(place, i))
    end
  else
    step[1] = find_target(stage, step[1], place)
  end
  if type(step.sound) == "string" then
    sounds.load(stage, step.sound, CALL .. ": " .. place)
  end
  local key = step.dance ~= nil and "dance" or step.clip ~= nil and "clip"
  if key and records.of(step[1]) then
    check.fail(CALL, "%s: %s: that step is for a pose; give an actor `set = { %s = ... }`", place, key, key)
  end
  return step
end

---Builds the timeline and starts it, from a script, so that what its calls start joins the stage's group.
---@param stage anim.Stage
---@param given any
---@return anim.Timeline
function setup.timeline(stage, given)
  local timeline = given
  if not player.acts_as_one(given) then
    local steps = check.copy(check.type(given, "table", CALL, "timeline"))
    if steps.tempo == true then
      steps.tempo = stage.tempo or check.fail(CALL, "timeline: tempo: true means the stage's, and it has no `tempo`")
    end
    for i, entry in ipairs(steps) do
      steps[i] = type(entry) == "table" and read_step(stage, entry, "timeline: step " .. i) or entry
    end
    timeline = error_context.call(CALL .. ": timeline", require(root .. ".tween.timeline.init"), steps):seek(0)
  end
  stage.group:script(function()
    calls.add(timeline)
  end)
  return timeline
end

return setup
