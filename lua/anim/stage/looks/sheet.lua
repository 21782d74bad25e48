-- A frame of a sprite sheet, which the actor's sprite picks, or else its flipbook.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local blame = require(root .. ".base.error_context")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")
local picture = require(root .. ".stage.draw.picture")
local player = require(root .. ".time.player")
local records = require(root .. ".stage.actor.record")

local TEXTURE_FRAME = records.TEXTURE_FRAME
local SPRITE, IMAGE, IMAGE_SOURCE, SHEET = records.SPRITE, records.IMAGE, records.IMAGE_SOURCE, records.SHEET
local SHEET_SOURCE, TAG = records.SHEET_SOURCE, records.TAG

---@param sheet anim.Sheet
---@param image anim.Image
---@param call string
local function check_fit(sheet, image, call)
  local width, height = image:size()
  local outside = sheet:_first_outside(width, height)
  if outside then
    check.fail(call, "sheet: frame %d lies outside its image, which is %d x %d", outside, width, height)
  end
end

---The image that each sheet was last seen to fit, so that a crowd pays for one check.
local fitted = setmetatable({}, { __mode = "kv" })

local function load(actor, record)
  local sheet = record.design("sheet", actor.sheet)
  if actor.image == nil and sheet.image == nil and not record.textures then
    check.fail(record.call, "sheet: it names no image, so give the actor an `image`")
  end
  local image = record.textures and record.textures[1]
    or actor.image ~= nil and record.design("image", actor.image)
    or record.design("sheet_image", sheet, "sheet")
  if fitted[sheet] ~= image or record.textures then
    for _, each in ipairs(record.textures or { image }) do
      check_fit(sheet, each, record.call)
    end
    fitted[sheet] = image
  end
  if sheet ~= record[SHEET] then
    actor.sprite, record[TAG] = sheet:sprite(), nil
  end
  record[SHEET], record[IMAGE], record[SHEET_SOURCE], record[IMAGE_SOURCE] = sheet, image, actor.sheet, actor.image
end

local function refresh(actor, record)
  local changed = actor.sheet ~= record[SHEET_SOURCE] or actor.image ~= record[IMAGE_SOURCE]
  if changed then
    load(actor, record)
  end
  local sprite, tag = actor.sprite, actor.tag
  if sprite ~= record[SPRITE] then
    if not player.is(sprite) or sprite._sheet ~= record[SHEET] then
      check.expected(sprite, record.call, "sprite", "a sprite of the actor's sheet")
    end
    record[SPRITE] = sprite
  end
  if tag ~= record[TAG] then
    if tag ~= nil then
      blame.call(record.call .. ": tag", sprite.play, sprite, fields.with_options(tag))
    end
    record[TAG] = tag
  end
  return changed
end

local function part_of(actor, record)
  local frames = record[SHEET].frames
  local index = actor.flipbook and not record.textures and record[TEXTURE_FRAME] or record[SPRITE]:frame()
  if not frames[index] then
    check.fail(record.call, "flipbook: it is at texture frame %d, and the sheet has %d", index, #frames)
  end
  return frames[index]
end

return picture.look({ "tag", "image", "origin", "filter" }, refresh, part_of)
