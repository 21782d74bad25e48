-- anim: animation written as Lua data and run at C speed. This file gathers the public names.
local root = (...):gsub("%.init$", "")
require(root .. ".native.old_luajit")()
local core = require(root .. ".native.ffi.init")

---@class anim
local anim = {}

-- The types of what the C core gives are in types/.
for _, name in ipairs({ "buffer", "ease", "image", "threads" }) do
  anim[name] = core[name]
end

---More names that the C core gives. Each is read when first used, since on LuaJIT that writes its wrapper.
local FROM_CORE = {}
for name in ("clock crowd damp fade fader glare ik lights path routine shake spline wave"):gmatch("%S+") do
  FROM_CORE[name] = true
end

---Names that a Lua module gives: its file, and its field if it is not the module itself. Each loads
---when first used, so that a game pays only for what it calls.
---@type table<string, [string, string?]>
local LAZY = {
  bake = { "formats.bake.init" },
  beat = { "time.beat.init", "new" },
  character = { "character.init", "new" },
  choreography = { "character.choreography" },
  formation = { "stage.formation", "new" },
  climb = { "climb.table", "new" },
  climber = { "climb.climber", "get" },
  climbs = { "data.climbs" },
  load_model = { "formats.model", "load" },
  load_scene = { "scene.init", "load" },
  parse_scene = { "scene.init", "parse" },
  scene = { "scene.init", "make" },
  parse_model = { "formats.model", "parse" },
  flipbook = { "sprite.flipbook", "new" },
  grid = { "sprite.from_data", "grid" },
  sheet = { "sprite.from_data", "sheet" },
  load_sheet = { "formats.sheet", "load" },
  parse_sheet = { "formats.sheet", "parse" },
  load_svg = { "formats.svg.init", "load" },
  parse_svg = { "formats.svg.init", "parse" },
  svg_path = { "formats.svg.data" },
  renpy_path = { "formats.renpy" },
  humanoid = { "rig.humanoid" },
  load_font = { "text.font", "load" },
  parse_font = { "text.font", "parse" },
  layout_text = { "stage.looks.text", "layout" },
  escape_markup = { "text.markup", "escape" },
  load_image = { "io.image_file", "load" },
  motion = { "path.motion", "make" },
  actor = { "stage.actor.init", "new" },
  stage = { "stage.init", "make" },
  states = { "states.init" },
  skipping = { "time.context", "is_skipping" },
  tempo = { "time.tempo", "new" },
  load_tempo = { "formats.midi", "load" },
  parse_tempo = { "formats.midi", "parse" },
  timeline = { "tween.timeline.init" },
  parse_image = { "io.image_file", "parse" },
  routines = { "data.routines" },
  skeleton = { "rig.skeleton", "new" },
}

-- stylua: ignore
for _, name in ipairs({
  "add", "clear", "every", "finish", "follow", "from", "from_to", "group", "script", "stop", "timer", "to", "typewrite",
  "update", "value", "wait", "wait_any",
}) do
  LAZY[name] = { "tween.calls", name }
end

---@return anim.Info
function anim.info()
  return { version = core.version, simd = core.simd(), threads = core.threads(), ffi = core.ffi }
end

core.metatables["anim.Path"].methods.tosource = function(path)
  return (require(root .. ".path.source")(path))
end

core.metatables["anim.Image"].methods.save = function(image, file)
  return require(root .. ".io.image_file").save(image, file)
end

return setmetatable(anim, {
  __index = function(_, name)
    local source = LAZY[name]
    if source then
      local module = require(root .. "." .. source[1])
      anim[name] = source[2] and module[source[2]] or module
    elseif FROM_CORE[name] then
      anim[name] = core[name]
    end
    return rawget(anim, name)
  end,
})
