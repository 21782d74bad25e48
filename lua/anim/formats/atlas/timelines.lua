-- Puts the items of Aseprite's JSON back on the timelines of their files, by their names, and finds
-- each tag's frames there. Private.
local root = (...):match("^(.*)%.formats%.atlas%.[^.]*$")
local check = require(root .. ".base.check")
local tag_owners = require(root .. ".formats.atlas.tag_owners")

---The items of one frame: one for each layer, from the bottom up.
---@class anim.AsepriteStep
---@field [integer] integer indices of items
---@field number integer
---@field layers table<string|boolean, boolean>
---@field frame? integer its place on the timeline, if that is known

---Frames that were exported together: a whole timeline, or one tag.
---@class anim.AsepriteRun
---@field [integer] anim.AsepriteStep in the order of their numbers
---@field file anim.AsepriteFile
---@field by_number table<integer, anim.AsepriteStep> as the names have them
---@field counts table<string|boolean, integer> of items in each layer
---@field last integer the highest number

---@class anim.AsepriteFile
---@field title string
---@field timeline? anim.AsepriteRun
---@field tagged table<string, anim.AsepriteRun[]> several, if tags share a name

---@class anim.AsepriteLayout
---@field runs anim.AsepriteRun[]
---@field steps anim.AsepriteStep[][] for each tag
---@field owners anim.AsepriteFile[]? for each tag, in a sheet of several files

---@class anim.AsepriteNumbering
---@field custom? boolean the names are of the user's own form
---@field closed_up? boolean the tags' numbers leave out the empty frames already

local FIX_NAMES = "export it with Item Filename (--filename-format) left as it is by default"
local SPLIT_GRID = "several items have one name, as Split Grid (--split-grid) makes them: export it without that"
local SEVERAL_FILES = "it holds several files, and does not show which tags are whose: export it with Split Tags "
  .. '(--split-tags), or with Item Tagname (--tagname-format) "{title}-{tag}"'
local OUTSIDE = "meta.frameTags[%d]: the tag %s runs from %d to %d, outside the frames 0 to %d: export all the frames "
  .. "or one tag, with no --frame-range, and without Ignore Empty (--ignore-empty)"

---@param run anim.AsepriteRun
---@param item integer
---@param number? integer of its frame, if its name has one
---@param layer string|boolean false for none
local function add_item(run, item, number, layer)
  number = number or run.counts[layer] or 0
  local step = run.by_number[number] or { number = number, layers = {} }
  run[#run + 1] = not step[1] and step or nil
  step[#step + 1], step.layers[layer], run.by_number[number] = item, true, step
  run.counts[layer], run.last = (run.counts[layer] or 0) + 1, math.max(run.last, number)
end

---@param names anim.AsepriteName[]
---@param tags anim.AsepriteTag[]
---@return anim.AsepriteFile[]? files nil if frames were cut into cells
---@return anim.AsepriteRun[] runs
local function group(names, tags)
  local files, runs, by_title, uses = {}, {}, {}, {}
  for _, tag in ipairs(tags) do
    uses[tag.name] = (uses[tag.name] or 0) + 1
  end
  local function new_run(file)
    runs[#runs + 1] = { file = file, by_number = {}, counts = {}, last = -1 }
    return runs[#runs]
  end
  for i, name in ipairs(names) do
    local file, layer = by_title[name.title], name.layer or false
    local list = file and file.tagged[name.tag] or {}
    local run = name.tag and list[#list] or not name.tag and file and file.timeline or nil
    local step = run and run.by_number[name.number]
    -- A name that comes again is that of a second layer, tag or file of the same name.
    local again = step and step.layers[layer] and (not layer or (uses[name.tag] or 0) > 1)
    if step and again and step[#step] == i - 1 and tags[1] then
      return nil, runs
    elseif not file or again and not name.tag then
      file = { title = name.title, tagged = {} }
      files[#files + 1], by_title[name.title] = file, file
    end
    if name.tag and (again or not run) then
      run = new_run(file)
      list[#list + 1], file.tagged[name.tag] = run, list
    elseif again or not run then
      run = new_run(file)
      file.timeline = run
    end
    add_item(run --[[@as anim.AsepriteRun]], i, name.number, layer)
  end
  return files, runs
end

---@param a anim.AsepriteStep
---@param b anim.AsepriteStep
---@return boolean
local function by_number(a, b)
  return a.number < b.number
end

---Numbers a run's frames from 0, with no gaps.
---@param run anim.AsepriteRun
local function close_up(run)
  for place, step in ipairs(run) do
    step.number, run.last = place - 1, place - 1
  end
end

---Whether a tag that runs past a timeline's last frame can only have lost empty frames there. If no
---frame is missing before, the export may as well be of some frames alone, which it numbers from 0.
---@param tag anim.AsepriteTag
---@param timeline anim.AsepriteRun
---@param tags anim.AsepriteTag[]
---@param custom boolean
---@return boolean
local function ends_in_empty_frames(tag, timeline, tags, custom)
  if #timeline <= timeline.last then
    return true
  elseif custom or tag.from > timeline.last or tag.to - timeline.last > #timeline then
    return false
  end
  for _, other in ipairs(tags) do
    if other.from > 0 and other.from + timeline.last == tag.to then
      return false
    end
  end
  return true
end

---@param tag anim.AsepriteTag
---@param other anim.AsepriteTag?
---@return boolean
local function overlaps(tag, other)
  return other ~= nil and other.from <= tag.to and tag.from <= other.to and (other.from > 0 or tag.from > 0)
end

---@param tags anim.AsepriteTag[]
---@return boolean whether they are in an order that Aseprite gives only to those of several files
local function starts_again(tags)
  for t = 2, #tags do
    local before, tag = tags[t - 1], tags[t]
    if tag.from < before.from or tag.from == before.from and tag.to >= before.to and tag.to > 0 then
      return true
    end
  end
  return false
end

---Makes the numbers of each whole timeline those that the tags go by.
---@param files anim.AsepriteFile[]
---@param runs anim.AsepriteRun[]
---@param tags anim.AsepriteTag[]
---@param how anim.AsepriteNumbering
---@return string? problem
local function number_timelines(files, runs, tags, how)
  local lowest, gaps = math.huge, false
  for _, run in ipairs(runs) do
    table.sort(run, by_number)
    lowest, gaps = math.min(lowest, run[1].number), gaps or run.last - run[1].number >= #run
  end
  local from_one, any_tagged = how.custom and lowest > 0, false
  for _, file in ipairs(files) do
    any_tagged = any_tagged or next(file.tagged) ~= nil
  end
  for _, file in ipairs(tags[1] and files or {}) do
    local timeline = not next(file.tagged) and file.timeline or nil
    -- A file of one frame gets no number, so any that it has is part of its title.
    local still = timeline and #timeline == 1 and tags[#tags].to == 0
    -- Files that do not each count from the start are more likely the tags of one, under other names.
    local mid_count = how.custom and files[2] and not any_tagged and timeline and timeline[1].number > lowest
    local unsure = from_one and (gaps or lowest > 1) or mid_count
    if timeline and unsure and not still then
      return "frames are missing, and the names do not show where counting starts: " .. FIX_NAMES
    elseif timeline and (from_one or still or how.closed_up and timeline.counts[false]) then
      close_up(timeline)
    end
    file.timeline = timeline
  end
end

---@param tag anim.AsepriteTag
---@param timeline anim.AsepriteRun
---@return anim.AsepriteStep[]
local function steps_within(tag, timeline)
  local steps = {}
  for _, step in ipairs(timeline) do
    step.frame = step.number
    steps[#steps + 1] = step.number >= tag.from and step.number <= tag.to and step or nil
  end
  return steps
end

---@param names anim.AsepriteName[]
---@param tags anim.AsepriteTag[]
---@param how anim.AsepriteNumbering
---@return anim.AsepriteLayout? layout
---@return string? problem why the names do not settle it
return function(names, tags, how)
  local files, runs = group(names, tags)
  local problem = files and number_timelines(files, runs, tags, how)
  if problem or not files then
    return nil, problem or SPLIT_GRID
  end
  if not (files[2] or names[1].number) and files[1].timeline and starts_again(tags) then
    return nil, "its tags start again, as those of a second file do, and the names do not show where: " .. FIX_NAMES
  end
  local owners = files[2] and tag_owners(tags, files)
  if files[2] and not owners then
    return nil, SEVERAL_FILES
  end
  local layout, taken = { runs = runs, steps = {}, owners = owners }, {}
  for t, tag in ipairs(tags) do
    local file, steps, name = owners and owners[t] or files[1], {}, check.describe(tag.name)
    local list, timeline, length = file.tagged[tag.name], file.timeline, tag.to - tag.from + 1
    if list then
      taken[list] = (taken[list] or 0) + 1
      steps = list[taken[list]] or steps
      for i, step in ipairs(steps) do
        step.frame = not how.custom and tag.from + step.number or #steps == length and tag.from + i - 1 or nil
      end
    elseif timeline and tag.to > timeline.last and not ends_in_empty_frames(tag, timeline, tags, how.custom) then
      return nil, OUTSIDE:format(t - 1, name, tag.from, tag.to, timeline.last)
    elseif timeline then
      steps = steps_within(tag, timeline)
    end
    -- In a name, {tag} is the innermost tag, which hides the frames of one that it overlaps.
    local short = how.custom and not timeline and #steps < length
    if #steps > length or short and (overlaps(tag, tags[t - 1]) or overlaps(tag, tags[t + 1])) then
      return nil, ("the names of its items do not show which are of the tag %s: %s"):format(name, FIX_NAMES)
    end
    layout.steps[t] = steps
  end
  return layout
end
