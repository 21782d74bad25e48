-- anim check. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local anim = require(root .. ".init")
local console = require(root .. ".cli.console")
local reader = require(root .. ".cli.reader")
local sheets = require(root .. ".sprite.sheet")
local sound = require(root .. ".cli.export.sound")
local variation = require(root .. ".cli.variation")
local watch_text = require(root .. ".cli.text_findings")
local watch_unsupported = require(root .. ".cli.unsupported")

local ENDLESS_SECONDS, MOST_ENDLESS_FRAMES = 60, 10000

---What loading leaves until later, for the kinds that do so.
---@type table<string, fun(thing: any, name: string): string?> each may give a remark
local TRY = {}

---@param scene anim.Scene
---@param name string
function TRY.scene(scene, name)
  sound.check(scene.audio)
  local endless = scene.frames == math.huge
  local frames = endless and math.min(math.ceil(ENDLESS_SECONDS * scene.fps), MOST_ENDLESS_FRAMES) or scene.frames
  require(root .. ".cli.scene_trial")(scene, function()
    return reader.scene(name)
  end, frames --[[@as integer]])
  return (endless and "with no end; ran " or "") .. console.count(frames, "frame")
end

---@param model anim.Model
function TRY.model(model)
  local seen = {}
  for index, mesh in ipairs(model.meshes) do
    for _, key in ipairs({ "texture", "emissive_texture" }) do
      local texture = mesh[key]
      if texture and not seen[texture] then
        seen[texture] = true
        local ok, problem = pcall(anim.parse_image, texture:bytes())
        if not ok then
          error(("the texture %s: %s"):format(texture.file or ("of mesh " .. index), console.cause(problem)), 0)
        end
      end
    end
  end
end

---@param sheet anim.Sheet
function TRY.sheet(sheet)
  if type(sheet.image) ~= "string" then
    return not sheet.image and "with no image" or nil
  end
  for page, name in ipairs(sheet.images) do
    local ok, image = pcall(anim.load_image, name)
    if not ok then
      error("meta.image: " .. console.cause(image), 0)
    end
    local width, height = image:size()
    local index = sheets.first_outside(sheet, width, height, page)
    if index then
      local place = ("frames[%d]: the frame %s"):format(index - 1, console.quote(sheet.frames[index].name or ""))
      error(("%s lies outside %s, which is %dx%d"):format(place, name, width, height), 0)
    end
  end
end

---@param name string
---@return string lines
local function validate(name)
  variation.choose(1)
  local unsupported, text_findings = watch_unsupported(name), watch_text()
  local kind, thing = reader.read(name)
  local remark = TRY[kind] and TRY[kind](thing, name)
  local lines = { console.clean(("%s: ok (%s%s)"):format(name, kind, remark and ", " .. remark or "")) }
  for _, sentence in ipairs(unsupported) do
    lines[#lines + 1] = console.clean(("%s: will not play: %s"):format(name, sentence))
  end
  for _, sentence in ipairs(text_findings()) do
    lines[#lines + 1] = console.clean(("%s: %s"):format(name, sentence))
  end
  return table.concat(lines, "\n")
end

local check = {}

---@param given table<string, any>
---@return integer status
function check.run(given)
  local failures = 0
  for _, name in ipairs(given.files) do
    local ok, result = pcall(validate, name)
    if ok then
      console.write(result .. "\n")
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
