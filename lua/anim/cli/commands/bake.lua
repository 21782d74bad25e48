-- anim bake. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local anim = require(root .. ".init")
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local inputs = require(root .. ".cli.export.inputs")
local new_act = require(root .. ".cli.auto_scene.act")
local output = require(root .. ".cli.export.output")

local FORMATS = { glb = "glb", vrm = "glb", bvh = "bvh" }
local SETTLE = 2 -- seconds for springs to get into their stride

local bake = {}

---@param wanted string a name, or a file
---@return string
local function title_of(wanted)
  return (wanted:match("[^/\\]*$"):gsub("%.%a+$", ""))
end

---@param given table<string, any>
---@param format "glb"|"bvh"
---@return string bytes
local function make(given, format)
  local model, fps = anim.load_model(given.file), anim.clock(given.fps or 30):rate()
  local act = new_act({ file = given.file, options = { dance = given.dance, clip = given.clip }, fps = fps }, model)
  local duration = given.duration or act.period
  local character = act:character({ loop = act.routine ~= nil or duration > act.period })
  if act.routine and (model.springs or {})[1] then
    -- Whole cycles go first, so that the springs end as they start.
    local steps = math.ceil(act.period * 60)
    character:update(0)
    for _ = 1, steps * math.ceil(SETTLE / act.period) do
      character:update(act.period / steps)
    end
  end
  local name = given.name or title_of(given.dance or given.clip)
  return (anim.bake(character, { duration = duration, fps = fps, format = format, name = name }))
end

---@param given table<string, any>
function bake.run(given)
  local format = FORMATS[given.output:lower():match("%.(%w+)$") or ""]
  if not format then
    arguments.refuse(
      "bake",
      ("--output: expected a name that ends in .glb, .vrm or .bvh, got '%s'"):format(given.output)
    )
  elseif not (given.dance or given.clip) then
    arguments.refuse("bake", "say what to bake, with --dance, --clip or both")
  end
  inputs.watch()
  inputs.add(given.file)
  output.check(given.output)
  output.write(given.output, console.with_file(given.file, make, given, format))
end

return bake
