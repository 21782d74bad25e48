-- Recognises the files of animation tools that anim does not read, so that the error can name them. Private.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local json = require(root .. ".io.json")
local to_utf8 = require(root .. ".native.core").to_utf8

local HEAD_BYTES = 1024

---Keys that the top level of each has.
local JSON_KINDS = {
  { "a Spine skeleton", { "skeleton", "bones" } },
  { "a Spine skeleton", { "bones", "slots" } },
  { "a DragonBones skeleton", { "armature" } },
  { "a DragonBones atlas", { "SubTexture", "imagePath" } },
  { "a Spriter project", { "scon_version" } },
  { "a Spriter project", { "entity", "folder" } },
  { "a Lottie animation", { "fr", "op", "layers" } },
}

---Patterns for the start of the others. Spine's binary files start with a hash, and then give their version.
local OTHER_KINDS = {
  { "a Spine skeleton", "^........[\4-\20]%d%.%d+[.%-]%w" },
  { "a Spine skeleton", "^[\2-\64][%w+/=]+[\4-\20]%d%.%d+[.%-]%w" },
  { "a Spine or libGDX atlas", "^[\r\n]*[^\r\n{<]+%.%a+[\r\n]+[ \t]*size: *%d+, *%d" },
  { "a DragonBones skeleton", "^DBDT" },
  { "a Spriter project", "^%s*<.*spriter_data%s[^>]*scml_version" },
}

---@param text string
---@return string? what
local function json_kind(text)
  local document
  for _, kind in ipairs(JSON_KINDS) do
    local fits = true
    -- Searching first spares nearly all of our own files a second decoding.
    for _, key in ipairs(kind[2]) do
      fits = fits and text:find('"' .. key .. '"', 1, true) ~= nil
    end
    if fits and not document then
      local decoded, result = pcall(json.decode, text, "")
      document = decoded and not (result.asset or result.frames) and result or {}
    end
    for _, key in ipairs(kind[2]) do
      fits = fits and document[key] ~= nil
    end
    if fits then
      return kind[1]
    end
  end
end

---@param text string
---@return string? what
local function kind_of(text)
  local head = text:sub(1, HEAD_BYTES)
  for _, kind in ipairs(OTHER_KINDS) do
    if head:find(kind[2]) then
      return kind[1]
    end
  end
  if head:find("^PK\3\4") then
    local has_animation = text:find("animations/", 1, true) or text:find("%f[%w]a/[%w_%- ]+%.json")
    return has_animation and text:find("manifest.json", 1, true) and "a Lottie archive" or nil
  end
  return head:find("^%s*{") and json_kind(text) or nil
end

---Raises if these are the bytes of a Spine, DragonBones, Spriter or Lottie file.
---@param bytes string
---@param call string with the file's name, if there is one
return function(bytes, call)
  local what = kind_of(to_utf8(bytes))
  if what then
    check.fail(call, "it is %s, which anim does not read: export its frames, and pack them as a sprite sheet", what)
  end
end
