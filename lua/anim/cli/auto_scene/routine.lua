-- The automatic scene of a routine: the built-in figure, from the front and the side. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local figures = require(root .. ".cli.auto_scene.figure")
local new_act = require(root .. ".cli.auto_scene.act")
local show = require(root .. ".cli.auto_scene.show")

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local width, height = show.size(request, 640, 360)
  local act = new_act(request, { skeleton = anim.humanoid(), clips = {}, meshes = {} })
  return figures(act, width, height, width > height and { 0, math.pi / 2 } or { 0.2 })
end
