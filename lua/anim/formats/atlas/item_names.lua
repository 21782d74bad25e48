-- What the name of an item in Aseprite's JSON says of it: its file, layer, tag and frame number. Private.

---@class anim.AsepriteName
---@field title string the file's, or whatever else is left of the name
---@field layer? string
---@field tag? string as `frameTags` has it
---@field number? integer

-- Longer names are not looked into, which bounds the time that a file can take.
local MAX_BYTES, MAX_WORDS, MAX_PHRASE = 256, 24, 8

local item_names = {}

---@param text string
---@return string[] words runs of letters, and runs of digits
local function words_of(text)
  local words = {}
  for word in text:sub(1, MAX_BYTES):gsub("%d+", " %0 "):gmatch("[%w\128-\255]+") do
    words[#words + 1] = word
  end
  return words
end

---@param text string
---@return string key the same however its words are joined
function item_names.key(text)
  return table.concat(words_of(text), " ")
end

---@param list { name: string }[]
---@return { exact: table<string, table>, by_key: table<string, string> }
local function index(list)
  local exact, by_key = {}, {}
  for i = #list, 1, -1 do
    exact[list[i].name], by_key[item_names.key(list[i].name)] = list[i], list[i].name
  end
  return { exact = exact, by_key = by_key }
end

---@param name string
---@return string
local function without_extension(name)
  return (
    name:gsub("%.%a?%w?%w?%w?%w?%w?%w?%w?$", function(extension)
      return not extension:find("^%.%d") and ""
    end)
  )
end

---Reads Aseprite's own form, "{title} ({layer}) #{tag} {frame}.{extension}". The layer and the tag are
---there only if the export picks or splits them, and the number only if there are several frames.
---@param meta anim.AsepriteMeta
---@return fun(name: string): anim.AsepriteName read to be given the names in their order
function item_names.default_form(meta)
  local tags, layers = index(meta.frameTags), index(meta.layers)

  ---The option Item Tagname may add the title to a tag's name in `frameTags`.
  local function find_tag(title, name)
    local by_key, key = tags.by_key, item_names.key
    local found = tags.exact[name] and name or by_key[key(title .. " " .. name)] or by_key[key(name .. " " .. title)]
    return found or not meta.frameTags[1] and name or nil
  end

  local function split_layer(text)
    local title, layer = text:match("^(.-) (%b())$")
    layer = layer and layer:sub(2, -2)
    if layer and (layers.exact[layer] or not meta.layers[1]) then
      return { title = title, layer = layer }
    end
    return { title = text }
  end

  local function split_tag(text)
    local at = text:find(" #", 1, true)
    for _ = 1, MAX_PHRASE do
      if not at then
        break
      end
      local item = split_layer(text:sub(1, at - 1))
      item.tag = find_tag(item.title, text:sub(at + 2))
      if item.tag then
        return item
      end
      at = text:find(" #", at + 2, true)
    end
    return split_layer(text)
  end

  local previous = {}
  return function(name)
    if #name > MAX_BYTES then
      return { title = name }
    end
    local stem = without_extension(name)
    local whole, rest, digits = split_tag(stem), stem:match("^(.*) (%d+)$")
    local tag = tags.exact[whole.tag]
    local item = rest and #digits <= 9 and split_tag(rest) or whole
    item.number = item ~= whole and tonumber(digits) or nil
    -- "#attack 2" is a frame of the tag "attack" if it follows an earlier one, and else a tag of one frame.
    local follows = item.tag
      and item.tag == previous.tag
      and item.layer == previous.layer
      and item.title == previous.title
    if tag and tag.from == tag.to and not (follows and (item.number or 0) > (previous.number or math.huge)) then
      item = whole
    end
    previous = item
    return item
  end
end

---Takes the longest run of words that is a known name out of `words`.
---@param words string[]
---@param by_key table<string, string>
---@return string? name
local function take_phrase(words, by_key)
  for length = #words <= MAX_WORDS and next(by_key) and math.min(#words, MAX_PHRASE) or 0, 1, -1 do
    for first = #words - length + 1, 1, -1 do
      local name = by_key[table.concat(words, " ", first, first + length - 1)]
      if name then
        for _ = 1, length do
          table.remove(words, first)
        end
        return name
      end
    end
  end
end

---Reads a form of the user's own, such as "{tag}_{tagframe}": the last number is the frame's, and the
---names of tags and layers are looked for among the other words.
---@param meta anim.AsepriteMeta
---@param with_tags boolean
---@return fun(name: string): anim.AsepriteName
function item_names.custom_form(meta, with_tags)
  local tags, layers = index(with_tags and meta.frameTags or {}), index(meta.layers)
  return function(name)
    local stem = without_extension(name)
    if tags.exact[stem] and stem:find("%D") then
      return { title = "", tag = stem }
    end
    local words, item = words_of(stem), {}
    for i = #words, 1, -1 do
      if words[i]:find("^%d") and #words[i] <= 9 then
        item.number = tonumber(table.remove(words, i))
        break
      end
    end
    item.tag = take_phrase(words, tags.by_key)
    item.layer = take_phrase(words, layers.by_key)
    item.title = table.concat(words, " ")
    return item
  end
end

return item_names
