-- The slices of Aseprite's JSON, and the pivots of TexturePacker's. Private.
local root = (...):match("^(.*)%.formats%.atlas%.[^.]*$")
local check = require(root .. ".base.check")
local key_at = require(root .. ".sprite.slices").key_at

-- Where frames were left out or repeated, each may need a key of its own.
local MAX_PAIRS = 1000000

local slices = {}

---@param given { data: string?, color: string? } a tag or a slice
---@return anim.UserData?
function slices.user_data(given)
  local color
  for level in ((given.color or ""):match("^#(%x%x%x%x%x%x%x%x)$") or ""):gmatch("..") do
    color = color or {}
    color[#color + 1] = tonumber(level, 16) / 255
  end
  return (given.data or color) and { text = given.data, color = color } or nil
end

---Makes the slice "pivot", which covers each frame that has one.
---@param data anim.SheetData
function slices.add_pivots(data)
  local keys, had_one = {}, false
  for i, frame in ipairs(data.frames) do
    local pivot, w, h = frame.pivot, frame.source_w, frame.source_h
    keys[#keys + 1] = pivot and { frame = i, w = w, h = h, pivot_x = pivot.x * w, pivot_y = pivot.y * h }
      or had_one and { frame = i, w = 0, h = 0 }
      or nil
    frame.pivot, had_one = nil, pivot ~= nil
  end
  data.slices[#data.slices + 1] = keys[1] and { name = "pivot", keys = keys }
end

---@param given? table a key as the JSON has it; nil where the slice is hidden
---@param frame integer
---@return table key for sheet.new
local function key_of(given, frame)
  if not given then
    return { frame = frame, w = 0, h = 0 }
  end
  local box, pivot, center = given.bounds, given.pivot, given.center
  return {
    frame = frame,
    x = box.x,
    y = box.y,
    w = box.w,
    h = box.h,
    pivot_x = pivot and box.x + pivot.x,
    pivot_y = pivot and box.y + pivot.y,
    center = center and { center.x, center.y, center.w, center.h },
  }
end

---@param slice table
---@return table[] keys in the order of their frames, and the last of any that share one
local function sorted_keys(slice)
  local at, keys = {}, {}
  for _, key in ipairs(slice.keys) do
    at[key.frame] = key
  end
  for _, key in pairs(at) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return a.frame < b.frame
  end)
  return keys
end

---Takes the keys' numbers as places in the list of items.
---@param data anim.SheetData
---@param given table[] meta.slices
function slices.add_by_place(data, given)
  for _, slice in ipairs(given) do
    local keys = {}
    for i, key in ipairs(sorted_keys(slice)) do
      keys[i] = key.frame < #data.frames and key_of(key, key.frame + 1) or nil
    end
    table.insert(
      data.slices,
      { name = slice.name, keys = keys, user_data = slice.user_data or slices.user_data(slice) }
    )
  end
end

---@param runs anim.AsepriteRun[]
---@param index_of table<anim.AsepriteStep, integer>
---@return { file: table, frame: integer? }[] places of each of the sheet's frames, in its file's timeline
---@return anim.AsepriteFile[] files in order
---@return boolean is_known whether every frame's place is
local function places_of(runs, index_of)
  local places, files, seen, is_known = {}, {}, {}, true
  for _, run in ipairs(runs) do
    files[#files + 1], seen[run.file] = not seen[run.file] and run.file or nil, true
    for _, step in ipairs(run) do
      local frame = step.frame or run == run.file.timeline and step.number or nil
      places[index_of[step]], is_known = { file = run.file, frame = frame }, is_known and frame ~= nil
    end
  end
  return places, files, is_known
end

---Like tags, keys have the frame numbers of their timeline, whatever was exported. The JSON does not say which
---file a slice is from, so that is known only where each file has one of that name.
---@param data anim.SheetData
---@param given table[] meta.slices
---@param runs anim.AsepriteRun[]
---@param index_of table<anim.AsepriteStep, integer>
---@param call string
function slices.add_by_timeline(data, given, runs, index_of, call)
  if #given * #data.frames > MAX_PAIRS then
    check.fail(call, "%d slices by %d frames is past the limit of 1,000,000", #given, #data.frames)
  end
  local places, files, is_known = places_of(runs, index_of)
  local total, seen = {}, {}
  for _, slice in ipairs(given) do
    total[slice.name] = (total[slice.name] or 0) + 1
  end
  for _, slice in ipairs(given) do
    seen[slice.name] = (seen[slice.name] or 0) + 1
    if is_known and (#files == 1 or total[slice.name] == #files) then
      local file, timeline, keys, last = files[#files > 1 and seen[slice.name] or 1], sorted_keys(slice), {}, nil
      for i, place in ipairs(places) do
        local key = place.file == file and timeline[key_at(timeline, place.frame)] or nil
        keys[#keys + 1], last = key ~= last and key_of(key, i) or nil, key
      end
      table.insert(data.slices, { name = slice.name, keys = keys, user_data = slices.user_data(slice) })
    elseif seen[slice.name] == 1 then
      local sentence = "the slice %s is left out: the JSON does not show which frames have it: load the .aseprite file"
      table.insert(data.unsupported, sentence:format(check.describe(slice.name)))
    end
  end
end

return slices
