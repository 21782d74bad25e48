-- Makes a scene of any file that the command takes: a scene file as it is, and an automatic one for the rest. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.cli%.auto_scene$")
local check = require(root .. ".base.check")
local description = require(root .. ".scene.description")
local scenes = require(root .. ".scene.init")
local show = require(root .. ".cli.auto_scene.show")

local OWN_KEYS = { "clip", "dance", "id", "tag", "song" }
-- stylua: ignore
local KEYS = check.keys(
  "fps", "size", "interactive", "mute", "folder", "duration", "clip", "dance", "id", "tag", "song", "tempo", "heard"
)

---The module that shows each kind of file, what it is called, and the options that are for it alone.
local KINDS = {
  scene = { what = "a scene" },
  model = { module = "model", what = "a model", clip = true, dance = true, song = true },
  routine = { module = "routine", what = "a routine", song = true },
  svg = { module = "paths", what = "an SVG file", id = true },
  path = { module = "paths", what = "a path" },
  renpy = { module = "paths", what = "a path" },
  sheet = { module = "sheet", what = "a sheet", tag = true },
  image = { module = "sheet", what = "an image" },
  climb = { module = "climb", what = "a climb table" },
}

---@class anim.AutoSceneOptions: anim.SceneOptions
---@field duration? number seconds
---@field clip? string|integer a model's, or a file whose first clip it is to play
---@field dance? string a built-in routine's name, or a routine file
---@field song? string a recording, for a music video
---@field tempo? string a file with the song's tempo map
---@field heard? anim.HeardSong which the first load fills in
---@field tag? string a sheet's
---@field id? string an SVG path's

---@class anim.AutoSceneRequest
---@field file string
---@field kind string
---@field data any what a Lua file gave
---@field options anim.AutoSceneOptions
---@field fps number

local auto_scene = {}

auto_scene.kind = require(root .. ".cli.auto_scene.kind")

---@param scene anim.Scene
---@param seconds number
---@param name string
local function cut(scene, seconds, name)
  if seconds * scene.fps > scenes.LAST_FRAME then
    scene:close()
    show.fail(name, "duration: it is past the limit of 10,000,000 frames")
  end
  scene.duration, scene.frames = seconds, scene.clock:frame(math.max(0, seconds - 1e-6)) + 1
end

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Scene
function auto_scene.load(name, options)
  local call = "anim: " .. name
  options = check.options(options, KEYS, call)
  local kind, data = auto_scene.kind(name, options.folder)
  if kind == "tempo" then
    show.fail(name, "a tempo map has nothing to show; give it to a scene as its `tempo`")
  end
  for _, key in ipairs(OWN_KEYS) do
    if options[key] ~= nil and not KINDS[kind][key] then
      show.fail(name, "--%s does not go with %s", key, KINDS[kind].what)
    end
  end
  if options.song and options.clip then
    show.fail(name, "--clip does not go with --song")
  elseif options.tempo and not options.song then
    show.fail(name, "--tempo needs --song")
  end
  local seconds = options.duration and check.not_negative(options.duration, call, "duration")
  local common = { fps = options.fps, size = options.size, interactive = options.interactive, mute = options.mute }
  local scene
  if kind == "scene" then
    common.folder = options.folder
    scene = scenes.load(name, common)
  else
    common.fps, common.size = options.fps or 30, options.size and description.size(options.size, call)
    local fps = description.clock(common.fps, call):rate()
    local request = { file = name, kind = kind, data = data, options = options, fps = fps }
    local module = options.song and "music_video" or KINDS[kind].module
    scene = scenes.make(require(root .. ".cli.auto_scene." .. module)(request), common)
    table.insert(scene.files, 1, name)
  end
  if seconds then
    cut(scene, seconds, name)
  end
  return scene
end

return auto_scene
