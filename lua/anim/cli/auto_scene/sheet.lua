-- The automatic scene of a sheet: each tag in a cell of its own. An image is a sheet of one frame. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local lua_sheet = require(root .. ".cli.lua_sheet")
local sheets = require(root .. ".sprite.sheet")
local tag_data = require(root .. ".sprite.tags")
local show = require(root .. ".cli.auto_scene.show")

local LONGEST_LOOP, LABEL = 12, 22
local CARD = { 0.52, 0.53, 0.63 } -- dark and light sprites both show on it

---@param request anim.AutoSceneRequest
---@return anim.Sheet
---@return anim.Image
local function read(request)
  local name = request.file
  if request.kind == "image" then
    local image = anim.load_image(name)
    local width, height = image:size()
    return anim.grid({ width = width, height = height }), image
  end
  local sheet = request.data and show.from(name, lua_sheet, name, request.data) or anim.load_sheet(name)
  local image = sheet.image or show.fail(name, "it names no image")
  return sheet, type(image) == "string" and show.from(name, anim.load_image, image) or image
end

---@param sheet anim.Sheet
---@param tag? table nil for all the frames
---@return number seconds for one time round
---@return boolean moves
local function cycle_of(sheet, tag)
  tag = sheets.find_tag(sheet, tag, "anim", "tag")
  return sheets.cycle(sheet, tag, "anim"), tag_data.length(tag) > 1
end

---@param cycles number[]
---@return number seconds after which they are all in step again, or else the longest
local function common_cycle(cycles)
  local longest = 0
  for _, cycle in ipairs(cycles) do
    longest = math.max(longest, cycle)
  end
  for laps = 1, longest > 0 and math.min(LONGEST_LOOP / longest, 1000) or 0 do
    local fits = true
    for _, cycle in ipairs(cycles) do
      fits = fits and (laps * longest / cycle + 1e-4) % 1 < 2e-4
    end
    if fits then
      return laps * longest
    end
  end
  return longest
end

---@param request anim.AutoSceneRequest
---@param sheet anim.Sheet
---@return table[] tags with one of no name, for all the frames, if no other moves
local function pick_tags(request, sheet)
  local wanted, tags, names, moves = request.options.tag, {}, {}, false
  for _, tag in ipairs(sheet.tags) do
    if sheet.tags[tag.name] == tag then
      tags[#tags + 1], names[#names + 1] = tag, tag.name
      moves = moves or select(2, cycle_of(sheet, tag))
    end
  end
  if wanted then
    return { sheet.tags[wanted] or show.unknown(request.file, "tag", wanted, names) }
  end
  tags[#tags + 1] = not moves and (#sheet.frames > 1 or not tags[1]) and {} or nil
  return tags
end

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local sheet, image = read(request)
  local tags, cycles, wide, tall = pick_tags(request, sheet), {}, 1, 1
  for _, tag in ipairs(tags) do
    local seconds, moves = cycle_of(sheet, tag.name and tag)
    cycles[#cycles + 1] = moves and seconds or nil
  end
  for _, frame in ipairs(sheet.frames) do
    wide, tall = math.max(wide, frame.source_w), math.max(tall, frame.source_h)
  end
  local width, height = show.size(request, #tags > 1 and 640 or 360, 360)
  local columns, across, down = show.grid(#tags, width, height, wide / (1.2 * tall))
  local label = tags[1].name and math.min(LABEL, down / 4) or 0
  local scale = 0.86 * math.min(across / wide, (down - label) / tall)
  scale = scale > 2 and math.floor(scale) or scale
  local duration, rate = show.whole_frames(request, common_cycle(cycles))

  return function()
    local actors = {}
    for i, tag in ipairs(tags) do
      local x, y = ((i - 1) % columns + 0.5) * across, (math.floor((i - 1) / columns) + 0.5) * down - label / 2
      actors[#actors + 1] = { rectangle = { wide * scale, tall * scale }, x = x, y = y, color = CARD }
      actors[#actors + 1] = {
        name = tag.name or "sprite",
        sheet = sheet,
        image = sheet.pages == 1 and image or nil,
        tag = tag.name and { tag.name, loop = true },
        x = x,
        y = y,
        scale = scale,
        filter = scale >= 2 and "nearest" or "linear",
        layer = 1,
      }
      actors[#actors + 1] = tag.name and show.label(tag.name, x, y + tall * scale / 2 + 4, across)
    end
    local script = show.at_rate(rate)
    return { size = { width, height }, duration = duration, background = show.PAPER, actors = actors, script = script }
  end
end
