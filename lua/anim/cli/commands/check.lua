-- anim check. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local anim = require(root .. ".init")
local console = require(root .. ".cli.console")
local reader = require(root .. ".cli.reader")
local sheets = require(root .. ".sprite.sheet")
local sound = require(root .. ".cli.export.sound")
local system = require(root .. ".cli.system")

local SMALL = { 32, 18 } -- a scene's errors do not depend on its picture's size
local ENDLESS_SECONDS, MOST_ENDLESS_FRAMES = 60, 10000

---What loading leaves until later, for the kinds that do so.
---@type table<string, fun(thing: any): string?> each may give a remark
local TRY = {}

---@param scene anim.Scene
function TRY.scene(scene)
  system.need_process()
  sound.check(scene.audio)
  local film, picture = require(root .. ".backend.headless.film"), nil
  local endless = scene.frames == math.huge
  local frames = endless and math.min(math.ceil(ENDLESS_SECONDS * scene.fps), MOST_ENDLESS_FRAMES) or scene.frames
  for frame = 0, frames - 1 do
    picture = film.frame(scene, frame, picture)
  end
  scene:close()
  return (endless and "with no end; ran " or "") .. console.count(frames, "frame")
end

---@param model anim.Model
function TRY.model(model)
  local seen = {}
  for index, mesh in ipairs(model.meshes) do
    if mesh.texture and not seen[mesh.texture] then
      seen[mesh.texture] = true
      local ok, problem = pcall(anim.parse_image, mesh.texture:bytes())
      if not ok then
        error(("the texture %s: %s"):format(mesh.texture.file or ("of mesh " .. index), console.cause(problem)), 0)
      end
    end
  end
end

---@param sheet anim.Sheet
function TRY.sheet(sheet)
  if type(sheet.image) ~= "string" then
    return not sheet.image and "with no image" or nil
  end
  local ok, image = pcall(anim.load_image, sheet.image)
  if not ok then
    error("meta.image: " .. console.cause(image), 0)
  end
  local width, height = image:size()
  local index = sheets.first_outside(sheet, width, height)
  if index then
    local place = ("frames[%d]: the frame %s"):format(index - 1, console.quote(sheet.frames[index].name or ""))
    error(("%s lies outside %s, which is %dx%d"):format(place, sheet.image, width, height), 0)
  end
end

---@param name string
---@return string verdict
local function validate(name)
  local kind, thing = reader.read(name, SMALL)
  local remark = TRY[kind] and TRY[kind](thing)
  return ("%s: ok (%s%s)"):format(name, kind, remark and ", " .. remark or "")
end

local check = {}

---@param given table<string, any>
---@return integer status
function check.run(given)
  local failures = 0
  for _, name in ipairs(given.files) do
    local ok, result = pcall(validate, name)
    if ok then
      console.write(console.clean(result) .. "\n")
    else
      failures = failures + 1
      console.complain(console.cause(result, name))
    end
  end
  if failures > 0 and #given.files > 1 then
    console.complain(("%d of %d files failed"):format(failures, #given.files))
  end
  return failures > 0 and 1 or 0
end

return check
