-- The JSON that Aseprite and TexturePacker write, as the data of a sheet. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.atlas$")
local add_aseprite_tags = require(root .. ".formats.atlas.aseprite")
local atlas_slices = require(root .. ".formats.atlas.slices")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local find_file = require(root .. ".io.side_file")
local limits = require(root .. ".io.limits")
local read_pages = require(root .. ".formats.atlas.pages")
local refuse_foreign = require(root .. ".formats.foreign")

---TexturePacker's animations list their frames by name. In a multipack one page may have the whole list,
---or each its own part.
---@param files anim.AtlasFile[]
---@return table<string, string[]>
local function join_animations(files)
  local animations, page_of = {}, {}
  for page, each in ipairs(files) do
    for name, frames in pairs(each.animations) do
      animations[name], page_of[name] = animations[name] or {}, page_of[name] or {}
      for _, frame in ipairs(frames) do
        page_of[name][frame] = page_of[name][frame] or page
        if page_of[name][frame] == page then
          table.insert(animations[name], frame)
        end
      end
    end
  end
  return animations
end

---@param data anim.SheetData
---@param animations table<string, string[]>
---@param call string
---@param is_partial boolean whether there are pages that were not read
local function add_animations(data, animations, call, is_partial)
  local index_of = {}
  for i = #data.frames, 1, -1 do
    index_of[data.frames[i].name or i] = i
  end
  for _, name in ipairs(check.names(animations)) do
    local list = {}
    for i, frame in ipairs(animations[name]) do
      list[#list + 1] = index_of[frame]
      if not (index_of[frame] or is_partial) then
        check.fail(call, "animations.%s[%d]: there is no frame %s", name, i - 1, check.describe(frame))
      end
    end
    if #list < #animations[name] then
      table.insert(data.unsupported, ("the tag %s is left out: it needs another page"):format(check.describe(name)))
    elseif #list == 0 then
      check.fail(call, "animations.%s: it has no frames", name)
    else
      table.insert(data.tags, { name = name, frames = list })
    end
  end
end

---@param data anim.SheetData to fill
---@param files anim.AtlasFile[] the one that was asked for, and the others of its multipack
---@param call string
---@param is_partial boolean whether those others are missing
local function build(data, files, call, is_partial)
  local count = 0
  for _, each in ipairs(files) do
    for _, page in ipairs(each.pages) do
      count = count + 1
      data.images[count] = page.image
      if count > 1 and not (page.image and data.images[1]) then
        check.fail(call, "meta.image: it is missing, and a sheet of several pages needs it")
      end
      for _, frame in ipairs(page.frames) do
        data.frames[#data.frames + 1], frame.page = frame, count
      end
    end
  end
  if #data.frames == 0 then
    check.fail(call, "frames: the sheet has none")
  end
  atlas_slices.add_pivots(data)
  add_aseprite_tags(data, files[1].meta, call)
  add_animations(data, join_animations(files), call, is_partial)
end

---Exporters write the image's place on the artist's machine, and files get moved and renamed since.
---@param written string? meta.image
---@param name string the JSON file's
---@param is_alone boolean whether it is that file's only image
---@return string?
local function find_image(written, name, is_alone)
  local folder, path = name:match("^.*[/\\]") or "", (written or ""):gsub("\\", "/")
  local beside = folder .. (path:match("^.*/(.*)") or path)
  local stated = (path:find("^/") or path:find("^%a:")) and beside or folder .. path
  local namesake = name:gsub("%.[^./\\]*$", "") .. (path:match("%.[^./]*$") or ".png")
  for _, candidate in ipairs({ stated, beside, is_alone and namesake or nil }) do
    local _, found = find_file(candidate)
    if found then
      return found
    end
  end
  return written and stated
end

---@param path string
---@return string
local function base_name(path)
  return path:match("^.*[/\\](.*)") or path
end

local atlas = {}

---Reads a file, and the others of its multipack, and finds their images.
---@param data anim.SheetData to fill
---@param name string
---@param bytes string
---@param call string without the file's name
---@param note fun(sentence: string)
function atlas.load(data, name, bytes, call, note)
  local files, seen, size = {}, { [base_name(name)] = true }, 0
  local function read(path, text, place)
    place, size = place .. ": " .. path, size + #text
    limits.check_size(size, "a sheet", place)
    refuse_foreign(text, place)
    local found = read_pages(text, place, note)
    for _, page in ipairs(found.pages) do
      page.image = find_image(page.image, path, #found.pages == 1)
    end
    files[#files + 1] = found
    return place
  end
  call = read(name, bytes, call)
  for _, related in ipairs(files[1].meta.related_multi_packs) do
    local beside, place = base_name(related), call .. ": meta.related_multi_packs"
    if not seen[beside] then
      seen[beside] = true
      local path = (name:match("^.*[/\\]") or "") .. beside
      read(path, file.read(path, place), place)
    end
  end
  build(data, files, call, false)
end

---@param data anim.SheetData to fill
---@param bytes string
---@param call string
---@param note fun(sentence: string)
function atlas.parse(data, bytes, call, note)
  limits.check_size(#bytes, "a sheet", call)
  refuse_foreign(bytes, call)
  local only = read_pages(bytes, call, note)
  for _, related in ipairs(only.meta.related_multi_packs) do
    note(("the page %s is left out: anim.load_sheet reads it"):format(check.describe(related)))
  end
  build(data, { only }, call, #only.meta.related_multi_packs > 0)
end

return atlas
