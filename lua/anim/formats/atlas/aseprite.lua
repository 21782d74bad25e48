-- The frames and tags of a sheet from Aseprite. It writes each tag with its timeline's frame numbers,
-- whatever was exported, so the items' names have to show which frames those are. Private.
local root = (...):match("^(.*)%.formats%.atlas%.[^.]*$")
local atlas_slices = require(root .. ".formats.atlas.slices")
local check = require(root .. ".base.check")
local item_names = require(root .. ".formats.atlas.item_names")
local timelines = require(root .. ".formats.atlas.timelines")

---@class anim.AsepriteTag
---@field name string
---@field from integer from 0
---@field to integer
---@field direction? anim.Direction
---@field repeat? integer
---@field data? string
---@field color? string

---@class anim.AsepriteMeta
---@field app? string
---@field version? string
---@field frameTags anim.AsepriteTag[]
---@field slices table[]
---@field layers { name: string, blendMode: string?, cels: { frame: integer, zIndex: number? }[] }[]

-- Each tag is looked for among all the frames.
local MAX_PAIRS = 10000000

---@param tag anim.AsepriteTag
---@param frames table what it plays: `from` and `to`, or `frames`
---@return table tag for sheet.new
local function tag_of(tag, frames)
  frames.name, frames.direction, frames.repeats = tag.name, tag.direction, tag["repeat"]
  frames.user_data = atlas_slices.user_data(tag)
  return frames
end

---Takes the tags' numbers as places in the list of items.
---@param sheet table
---@param tags anim.AsepriteTag[]
---@param call string
local function add_tags_by_place(sheet, tags, call)
  for i, tag in ipairs(tags) do
    if tag.to >= #sheet.frames then
      local cause = "meta.frameTags[%d]: the tag %s runs from %d to %d, outside the frames 0 to %d"
      check.fail(call, cause, i - 1, check.describe(tag.name), tag.from, tag.to, #sheet.frames - 1)
    end
    sheet.tags[i] = tag_of(tag, { from = tag.from + 1, to = tag.to + 1 })
  end
end

---@param frames table[]
---@param read fun(name: string): anim.AsepriteName
---@return anim.AsepriteName[]
local function read_names(frames, read)
  local names = {}
  for i, frame in ipairs(frames) do
    names[i] = read(frame.name or "")
  end
  return names
end

---Whether the tags fit the list of items, and the names bear that out: by counting up through all of it,
---or by each standing at a place that the tag in it covers.
---@param names anim.AsepriteName[]
---@param tags anim.AsepriteTag[]
---@return boolean
local function are_in_place(names, tags)
  local covered, in_own = {}, {}
  for _, tag in ipairs(tags) do
    if tag.to >= #names then
      return false
    end
    for i = tag.from + 1, tag.to + 1 do
      covered[i], in_own[i] = true, in_own[i] or names[i].tag == tag.name
    end
  end
  local first = names[1].number or math.huge
  local counted, tagged = first <= 1, true
  for i, name in ipairs(names) do
    counted = counted and name.number == first + i - 1
    tagged = tagged and name.layer == names[1].layer and (in_own[i] or not (covered[i] or name.tag))
  end
  return counted or tagged
end

---Whether a person or a script has named the items or renumbered the tags since the export: the tags are
---in order and fit the list, no number is skipped, and the tags end with the list or the names have no numbers.
---@param frames table[]
---@param names anim.AsepriteName[]
---@param tags anim.AsepriteTag[]
---@return boolean
local function is_edited(frames, names, tags)
  local last, seen = -1, {}
  for i, tag in ipairs(tags) do
    last = i > 1 and tag.from < tags[i - 1].from and math.huge or math.max(last, tag.to)
  end
  local plain = last < #frames
  for i, frame in ipairs(frames) do
    local name, before = frame.name or "", names[i - 1]
    if before and before.title == names[i].title and (names[i].number or 0) > (before.number or math.huge) + 1 then
      return false
    end
    plain = plain and not (seen[name] or name:find("%d") or name:find("%.ase"))
    seen[name] = frame.name ~= nil
  end
  return plain or last == #frames - 1
end

---From 1.1.8 to 1.2.34, and in the betas of that time, Ignore Empty renumbered the tags as well.
---@param meta anim.AsepriteMeta
---@return boolean
local function closes_up_tags(meta)
  local version = (meta.app or ""):find("aseprite") and tostring(meta.version) or ""
  local minor, patch = version:match("^1%.([12])%.(%d+)")
  local beta = version:match("^1%.3%-beta(%d+)")
  return minor == "1" and tonumber(patch) >= 8
    or minor == "2" and tonumber(patch) < 35
    or version:find("^1%.2%-beta") ~= nil
    or beta ~= nil and tonumber(beta) < 15
end

---A form such as "{title} {tag} {frame}.{extension}" looks like the default one for several files. But
---each file would count from 0, so that some number would come twice.
---@param frames table[]
---@param names anim.AsepriteName[] as they read in the default form
---@return boolean
local function is_default_form(frames, names)
  local title_of, one_title, counts_again = {}, true, false
  local glued, numbered = false, false
  for i, name in ipairs(names) do
    local number = name.number or 0
    if not (frames[i].name or ""):find("%.%a*$") then
      return false
    end
    -- As in "hero_3.aseprite". Among frames that have numbers, that is a file of one frame.
    glued, numbered = glued or name.title:find("%d$") ~= nil, numbered or name.number ~= nil or name.tag ~= nil
    title_of[number], one_title = title_of[number] or name.title, one_title and name.title == names[1].title
    counts_again = counts_again or title_of[number] ~= name.title or name.tag ~= nil or name.layer ~= nil
  end
  return (numbered or not glued) and (one_title or counts_again)
end

---A tool that rewrites JSON may reorder the keys of a hash, and so lose the order of files and of layers.
---@param frames table[]
---@param names anim.AsepriteName[]
---@param meta anim.AsepriteMeta
---@return boolean whether it has, and nothing else shows that order
local function has_lost_order(frames, names, meta)
  local first, seen, shuffled, matters = names[1], {}, false, false
  for i, name in ipairs(names) do
    local before = names[i - 1] or name
    local in_series = name.title == before.title and name.layer == before.layer and name.tag == before.tag
    -- Layers, tags or files that share a name count again, but then an item's name comes twice.
    if seen[frames[i].name] then
      return false
    end
    seen[frames[i].name] = true
    shuffled = shuffled or in_series and (name.number or 0) < (before.number or 0)
    matters = matters
      or name.title ~= first.title and not name.tag and #meta.frameTags > 0
      or name.layer ~= first.layer and not meta.layers[1]
  end
  return shuffled and matters
end

---Whether each item has a name such as "crouch", which tells of no frame, layer or file.
---@param frames table[]
---@param names anim.AsepriteName[]
---@return boolean
local function are_plain_names(frames, names)
  for i, name in ipairs(names) do
    if name.number or name.layer or (frames[i].name or ""):find("%.ase") then
      return false
    end
  end
  return true
end

---@param frames table[]
---@param meta anim.AsepriteMeta
---@param call string
---@return anim.AsepriteLayout? layout nil if the tags go by place
---@return anim.AsepriteName[] names
local function find_layout(frames, meta, call)
  local tags, closed_up = meta.frameTags, closes_up_tags(meta)
  local names = read_names(frames, item_names.default_form(meta))
  local layout, problem
  if is_default_form(frames, names) then
    if has_lost_order(frames, names, meta) then
      check.fail(call, "a tool has reordered its items, and so its files or layers: export it as a JSON Array")
    end
    layout, problem = timelines(names, tags, { closed_up = closed_up })
  end
  for _, with_tags in ipairs({ true, false }) do
    if layout then
      return layout, names
    end
    names = read_names(frames, item_names.custom_form(meta, with_tags))
    if with_tags and (tags[1] and are_in_place(names, tags) or not tags[1] and are_plain_names(frames, names)) then
      return nil, names
    end
    local found, cause = timelines(names, tags, { custom = true, closed_up = closed_up })
    layout, problem = found, problem or cause
  end
  if not (layout or is_edited(frames, names, tags)) then
    check.fail(call, "%s", problem)
  end
  return layout, names
end

---@param meta anim.AsepriteMeta
---@return table<string, { place: integer, z: table<integer, number> }|false> layers false for a repeated name
local function index_layers(meta)
  local layers = {}
  for place, layer in ipairs(meta.layers) do
    local z = {}
    for _, cel in ipairs(layer.cels) do
      z[cel.frame] = cel.zIndex
    end
    layers[layer.name] = layers[layer.name] == nil and { place = place, z = z }
  end
  return layers
end

---A cel's z-index moves it by that many layers, and past the one that it lands on.
---@param step anim.AsepriteStep
---@param names anim.AsepriteName[]
---@param layers table from index_layers
local function sort_layers(step, names, layers)
  local heights = {}
  for _, item in ipairs(step) do
    local layer = layers[names[item].layer]
    if not layer then
      return
    end
    heights[item] = layer.place + (layer.z[step.frame] or 0) * (1 + 2 ^ -16)
  end
  table.sort(step, function(a, b)
    return heights[a] < heights[b] or heights[a] == heights[b] and a < b
  end)
end

---Makes one frame of the layers of each step, if any has several.
---@param sheet table
---@param runs anim.AsepriteRun[]
---@param names anim.AsepriteName[]
---@param meta anim.AsepriteMeta
---@return table<anim.AsepriteStep, integer> frames
local function stack_layers(sheet, runs, names, meta)
  local items, stacks, index_of, layers = sheet.frames, {}, {}, index_layers(meta)
  for _, run in ipairs(runs) do
    for _, step in ipairs(run) do
      sort_layers(step, names, layers)
      local stack = check.copy(items[step[1]])
      stack.layers = step[2] and {}
      for i = 1, step[2] and #step or 0 do
        stack.layers[i] = items[step[i]]
      end
      stacks[#stacks + 1], index_of[step] = stack, #stacks + 1
    end
  end
  if #stacks == #items then
    for step in pairs(index_of) do
      index_of[step] = step[1]
    end
    return index_of
  end
  sheet.frames = stacks
  for _, layer in ipairs(meta.layers) do
    if (layer.blendMode or "normal") ~= "normal" then
      local sentence = "the layer %s is drawn as normal, not in its blend mode %s: export it without Split Layers"
      table.insert(sheet.unsupported, sentence:format(check.describe(layer.name), check.describe(layer.blendMode)))
    end
  end
  return index_of
end

---@param sheet table
---@param layout anim.AsepriteLayout
---@param index_of table<anim.AsepriteStep, integer>
---@param tags anim.AsepriteTag[]
local function add_tags(sheet, layout, index_of, tags)
  for t, tag in ipairs(tags) do
    local frames, in_a_row, length = {}, true, tag.to - tag.from + 1
    for i, step in ipairs(layout.steps[t]) do
      frames[i], in_a_row = index_of[step], in_a_row and (i == 1 or index_of[step] == frames[i - 1] + 1)
    end
    if frames[1] then
      table.insert(
        sheet.tags,
        tag_of(tag, in_a_row and { from = frames[1], to = frames[#frames] } or { frames = frames })
      )
      sheet.tags[#sheet.tags].file = layout.owners and layout.owners[t].title
    end
    if #frames < length then
      local sentence = frames[1] and "the tag %s skips %d of its %d frames, which Ignore Empty left out"
        or "the tag %s is left out: none of its frames was exported"
      table.insert(sheet.unsupported, sentence:format(check.describe(tag.name), length - #frames, length))
    end
  end
end

---Adds the tags and slices of `meta` to a sheet's data, and joins its frames if they are layers of one another.
---@param sheet anim.SheetData
---@param meta anim.AsepriteMeta
---@param call string
return function(sheet, meta, call)
  local tags = meta.frameTags
  for i, tag in ipairs(tags) do
    if tag.from > tag.to then
      local cause = "meta.frameTags[%d]: the tag %s runs from %d to %d, so it ends before it starts"
      check.fail(call, cause, i - 1, check.describe(tag.name), tag.from, tag.to)
    end
  end
  local app, layout, names = meta.app or "", nil, {}
  if app:find("[Aa]seprite") or app:find("[Ll]ibre[Ss]prite") or (sheet.frames[1].name or ""):find("%.ase%a*$") then
    if #tags * math.max(#tags, #sheet.frames) > MAX_PAIRS then
      check.fail(call, "%d tags by %d frames is past the limit of 10,000,000", #tags, math.max(#tags, #sheet.frames))
    end
    layout, names = find_layout(sheet.frames, meta, call)
  end
  if layout then
    local index_of = stack_layers(sheet, layout.runs, names, meta)
    add_tags(sheet, layout, index_of, tags)
    atlas_slices.add_by_timeline(sheet, meta.slices, layout.runs, index_of, call)
  else
    atlas_slices.add_by_place(sheet, meta.slices)
    add_tags_by_place(sheet, tags, call)
  end
end
