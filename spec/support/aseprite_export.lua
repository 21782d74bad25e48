-- Writes the JSON that Aseprite's Export Sprite Sheet would, for made-up files. Each item is one pixel,
-- whose x is its index in the list that comes with the text.
local json = require "dkjson"

local KEY_ORDER =
  { "app", "version", "frameTags", "layers", "name", "from", "to", "blendMode", "cels", "frame", "zIndex" }

local function item_name(format, fields)
  return (format:gsub("{(%a+)(1?)}", function(key, one)
    return one == "1" and fields[key] + 1 or fields[key]
  end))
end

local function inner_tag(file, frame)
  local found
  for _, tag in ipairs(file.tags) do
    if frame >= tag.from and frame <= tag.to and (not found or tag.to - tag.from < found.to - found.from) then
      found = tag
    end
  end
  return found
end

local function add_items(items, file, tag, layer, options)
  local from, to = tag and tag.from or options.from or 0, tag and tag.to or options.to or file.frames - 1
  local format = options.format
    or ("{title}%s%s%s.aseprite"):format(
      layer and " ({layer})" or "",
      tag and " #{tag}" or "",
      to > from and " {frame}" or ""
    )
  for frame = from, to do
    local empty, inner = file.empty or {}, tag or inner_tag(file, frame)
    if not (options.ignore_empty and (empty[frame] or layer and empty[layer .. frame])) then
      local name = item_name(format, {
        title = file.title,
        layer = layer or "",
        tag = inner and inner.name or "",
        frame = frame - from,
        tagframe = frame - (inner and inner.from or from),
      })
      items[#items + 1] = { name = name, picture = file.title .. frame .. (layer or "") }
    end
  end
end

---@param files table[] each with a title, a count of frames, tags, and perhaps layers and a set of what is empty
---@param options table split_tags, split_layers, ignore_empty, tag, from, to, format, tag_format, array, meta
---@return string text
---@return { name: string, picture: string }[] items
return function(files, options)
  local items, meta = {}, { app = "https://www.aseprite.org/", frameTags = {} }
  for _, file in ipairs(files) do
    local exported = {}
    for _, tag in ipairs(file.tags) do
      local name = item_name(options.tag_format or "{tag}", { title = file.title, tag = tag.name })
      meta.frameTags[#meta.frameTags + 1] = { name = name, from = tag.from, to = tag.to }
      exported[#exported + 1] = (options.split_tags or options.tag == tag.name) and tag or nil
    end
    for _, tag in ipairs(exported[1] and exported or { false }) do
      for _, layer in ipairs(options.split_layers and file.layers or { false }) do
        add_items(items, file, tag, layer, options)
      end
    end
  end
  for key, value in pairs(options.meta or {}) do
    meta[key] = value
  end
  local written = {}
  for i, item in ipairs(items) do
    local form = options.array and '{"filename": %s, %s}' or "%s: {%s}"
    written[i] = form:format(json.encode(item.name), ('"frame": {"x": %d, "y": 0, "w": 1, "h": 1}'):format(i))
  end
  local form = options.array and '{"frames": [%s], "meta": %s}' or '{"frames": {%s}, "meta": %s}'
  return form:format(table.concat(written, ",\n"), json.encode(meta, { keyorder = KEY_ORDER })), items
end
