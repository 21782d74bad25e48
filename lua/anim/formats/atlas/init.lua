-- anim.load_sheet and anim.parse_sheet: the JSON that Aseprite and TexturePacker write.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.atlas$")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local find_file = require(root .. ".io.side_file")
local json = require(root .. ".io.json")
local rules = require(root .. ".io.json_rules")
local sheet = require(root .. ".sprite.sheet")

local array, object, checked = rules.array, rules.object, rules.checked
local boolean, number, text, whole = rules.boolean, rules.number, rules.text, rules.whole(0)

---@type anim.JsonRule
local function amount(value, document)
  if type(value) == "number" and value < 0 then
    return rules.expected("a number that is not negative", value)
  end
  return number(value, document)
end

---Aseprite writes a tag's count of passes as a string.
---@type anim.JsonRule
local function passes(value, document)
  return whole(type(value) == "string" and value:find("^%d+$") and tonumber(value) or value, document)
end

-- stylua: ignore start
local FRAME = object(
  "filename", text, "frame!", object("x!", amount, "y!", amount, "w!", amount, "h!", amount),
  "rotated", boolean, "trimmed", boolean, "duration", amount,
  "spriteSourceSize", object("x!", number, "y!", number), "sourceSize", object("w!", amount, "h!", amount))

local TAG = object(
  "name!", text, "from!", whole, "to!", whole, "repeat", passes,
  "direction", rules.one_of("forward", "reverse", "pingpong", "pingpong_reverse"))

local DOCUMENT = object("meta", object("image", text, "frameTags*", TAG), "animations", rules.map(array(text)))
-- stylua: ignore end

---@param given table checked by FRAME
---@param name string?
---@return table
local function frame_of(given, name)
  local rect, offset = given.frame, given.spriteSourceSize or { x = 0, y = 0 }
  local source = given.sourceSize or { w = offset.x + rect.w, h = offset.y + rect.h }
  return {
    name = name,
    x = rect.x,
    y = rect.y,
    w = rect.w,
    h = rect.h,
    duration = (given.duration or 0) > 0 and given.duration / 1000 or nil,
    offset_x = offset.x,
    offset_y = offset.y,
    source_w = source.w,
    source_h = source.h,
    rotated = given.rotated,
    trimmed = given.trimmed,
  }
end

---@param document table
---@param bytes string
---@param call string
---@return table[]
local function read_frames(document, bytes, call)
  local frames, layout = {}, json.type(document.frames)
  if layout == "array" then
    for i, given in ipairs(checked(array(FRAME), document.frames, call, "frames")) do
      frames[i] = frame_of(given, given.filename)
    end
  elseif layout == "object" then
    local names, values = json.members(bytes, "frames", call)
    for i, name in ipairs(names) do
      frames[i] = frame_of(checked(FRAME, values[i], call, ("frames[%s]"):format(check.describe(name))), name)
    end
  elseif layout ~= "nil" then
    check.fail(call, "frames: expected an object or an array, got %s", json.describe(document.frames))
  elseif document.textures then
    check.fail(call, 'it is an atlas for Phaser 3: export it as "JSON (Hash)" or "JSON (Array)"')
  else
    check.fail(call, "frames: it is missing, so this is not a sheet from Aseprite or TexturePacker")
  end
  if #frames == 0 then
    check.fail(call, "frames: the sheet has none")
  end
  return frames
end

---Aseprite's tags.
---@param given table[] checked by TAG
---@param count integer of frames
---@param call string
---@return table[]
local function read_tags(given, count, call)
  local tags = {}
  for i, tag in ipairs(given) do
    if tag.from > tag.to or tag.to >= count then
      local cause = tag.from > tag.to and "so it ends before it starts" or "outside the frames 0 to " .. count - 1
      local name = check.describe(tag.name)
      check.fail(call, "meta.frameTags[%d]: the tag %s runs from %d to %d, %s", i - 1, name, tag.from, tag.to, cause)
    end
    tags[i] = {
      name = tag.name,
      from = tag.from + 1,
      to = tag.to + 1,
      direction = tag.direction,
      repeats = tag["repeat"],
    }
  end
  return tags
end

---TexturePacker's animations, which list their frames by name.
---@param tags table[] to add to
---@param animations table<string, string[]>
---@param frames table[]
---@param call string
local function add_animations(tags, animations, frames, call)
  local index_of = {}
  for i = #frames, 1, -1 do
    index_of[frames[i].name or i] = i
  end
  for _, name in ipairs(check.names(animations)) do
    local list = {}
    for i, frame in ipairs(animations[name]) do
      list[i] = index_of[frame]
        or check.fail(call, "animations.%s[%d]: there is no frame %s", name, i - 1, check.describe(frame))
    end
    if #list == 0 then
      check.fail(call, "animations.%s: it has no frames", name)
    end
    tags[#tags + 1] = { name = name, frames = list }
  end
end

---@param bytes string
---@param call string
---@return table description for sheet.new
local function read(bytes, call)
  if bytes:find("^\137PNG") or bytes:find("^....\224\165") then
    check.fail(call, "it is a picture: give the JSON data that is exported with the sheet")
  end
  local document = json.decode(bytes, call)
  local frames, rest = read_frames(document, bytes, call), checked(DOCUMENT, document, call)
  local meta = rest.meta or { frameTags = {} }
  local tags = read_tags(meta.frameTags, #frames, call)
  add_animations(tags, rest.animations or {}, frames, call)
  return { frames = frames, tags = tags, image = meta.image ~= "" and meta.image or nil }
end

---Exporters write the image's place on the artist's machine, and files get moved and renamed since.
---@param written string? meta.image
---@param name string the JSON file's
---@return string?
local function find_image(written, name)
  local folder, path = name:match("^.*[/\\]") or "", (written or ""):gsub("\\", "/")
  local beside = folder .. (path:match("^.*/(.*)") or path)
  local stated = (path:find("^/") or path:find("^%a:")) and beside or folder .. path
  local namesake = name:gsub("%.[^./\\]*$", "") .. (path:match("%.[^./]*$") or ".png")
  for _, candidate in ipairs({ stated, beside, namesake }) do
    local _, found = find_file(candidate)
    if found then
      return found
    end
  end
  return written and stated
end

local reader = {}

---@param name string
---@return anim.Sheet
function reader.load(name)
  local bytes = file.read(name, "anim.load_sheet")
  local call = "anim.load_sheet: " .. name
  local description = read(bytes, call)
  description.image = find_image(description.image, name)
  return (sheet.new(call, description))
end

---@param bytes string
---@return anim.Sheet
function reader.parse(bytes)
  local call = "anim.parse_sheet"
  return (sheet.new(call, read(file.check_bytes(bytes, call, "bytes"), call)))
end

return reader
