-- Finds the dance that an automatic scene has been asked for. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local check = require(root .. ".base.check")
local kind_of = require(root .. ".cli.auto_scene.kind")
local show = require(root .. ".cli.auto_scene.show")

---@param wanted string a built-in routine's name, or a file
---@param name string the model's file
---@return any routine
local function find_routine(wanted, name)
  if anim.routines[wanted] then
    return anim.routines[wanted]
  end
  local handle = io.open(wanted, "rb")
  if handle then
    handle:close()
  elseif not wanted:find("[./\\]") then
    show.unknown(name, "built-in routine or file", wanted, check.names(anim.routines))
  end
  local kind, data = kind_of(wanted)
  if kind == "scene" and data == nil then
    anim.load_scene(wanted):close() -- raises what is wrong with it
  end
  if kind ~= "routine" then
    show.fail(wanted, "expected a routine: a Lua file that returns a table such as { bpm = 110, hip_swing = 0.07 }")
  elseif type(data) == "table" then
    show.from(wanted, anim.routine, data)
  end
  return data
end

---@param request anim.AutoSceneRequest
---@param skeleton anim.Skeleton the dancer's
---@return any routine the file's own, or that of the option `dance`; nil if there is neither
return function(request, skeleton)
  local options = request.options
  local routine = request.kind == "routine" and request.data
    or options.dance and find_routine(options.dance, request.file)
  local is_human = skeleton:role("hips") or skeleton:role("upper_arm_l") or skeleton:role("head")
  if (routine or options.song) and not is_human then
    show.fail(request.file, "it cannot dance, since no human figure was found in it; a .rig.json can name its joints")
  elseif request.kind == "routine" and type(routine) == "table" then
    show.from(request.file, anim.routine, routine)
  end
  return routine
end
