-- A frame of a sprite sheet, which the actor's sprite picks, or else its flipbook.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local picture = require(root .. ".stage.draw.picture")
local sharing = require(root .. ".stage.actor.sharing")
local sheets = require(root .. ".sprite.sheet")

---@param sheet anim.Sheet
---@param image anim.Image
---@param page integer
local function check_fit(sheet, image, page)
  local width, height = image:size()
  local outside = sheets.first_outside(sheet, width, height, page)
  if outside then
    check.fail("sheet", "frame %d lies outside its image, which is %d x %d", outside, width, height)
  end
end

---The image that each sheet was last seen to fit, so that a crowd pays for one check.
local fitted = setmetatable({}, { __mode = "kv" })

---@param actor anim.Actor
---@param record anim.ActorRecord
---@param sheet anim.Sheet
---@return anim.Image[]? pages nil if it has only one
local function load_pages(actor, record, sheet)
  if sheet.pages == 1 then
    return nil
  elseif actor.image ~= nil or record.textures then
    check.fail("sheet", "it has %d pages, so one image cannot stand in for them", sheet.pages)
  end
  local pages = {}
  for page, source in ipairs(sheet.images) do
    pages[page] = record.load("sheet_image", source, "sheet")
  end
  return pages
end

local function load(actor, record)
  local sheet = record.load("sheet", actor.sheet)
  if actor.image == nil and sheet.image == nil and not record.textures then
    check.fail("sheet", "it names no image, so give the actor an `image`")
  end
  local pages = load_pages(actor, record, sheet)
  local image = record.textures and record.textures[1]
    or actor.image ~= nil and record.load("image", actor.image)
    or record.load("sheet_image", sheet.image, "sheet")
  if fitted[sheet] ~= image or record.textures then
    for i, each in ipairs(pages or record.textures or { image }) do
      check_fit(sheet, each, pages and i or 1)
    end
    fitted[sheet] = image
  end
  if sheet ~= record.sheet then
    actor.sprite, record.tag = sheet:sprite(), nil
  end
  record.sheet, record.image, record.sheet_source, record.image_source = sheet, image, actor.sheet, actor.image
  if pages ~= record.pages then
    record.pages = pages
  end
end

local function refresh(actor, record)
  local changed = actor.sheet ~= record.sheet_source or actor.image ~= record.image_source
  if changed then
    load(actor, record)
  end
  local sprite, tag = actor.sprite, actor.tag
  if sprite ~= record.sprite then
    if sheets.of(sprite) ~= record.sheet then
      check.expected(sprite, "", "sprite", "a sprite of the actor's sheet")
    end
    record.sprite = sprite
    sharing.note(record, sprite)
  end
  if tag ~= record.tag then
    if tag ~= nil then
      error_context.call("tag", sprite.play, sprite, fields.with_options(tag))
    end
    record.tag = tag
  end
  return changed
end

local function part_of(actor, record)
  local frames = record.sheet.frames
  local index = record.has_parts and actor.flipbook and not record.textures and record.texture_frame
    or record.sprite:frame()
  if not frames[index] then
    check.fail("flipbook", "it is at texture frame %d, and the sheet has %d", index, #frames)
  end
  return frames[index]
end

return picture.look({ "tag", "image", "origin", "filter" }, refresh, part_of)
