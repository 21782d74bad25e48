-- Which file each tag is from, in a sheet of several. Aseprite lists the tags of one file after those
-- of another, each file's by their first frame, and does not mark where a file's tags end. Private.
local root = (...):match("^(.*)%.formats%.atlas%.[^.]*$")
local key_of = require(root .. ".formats.atlas.item_names").key

local MAX_PAIRS = 500000
-- Every way to deal the tags out is scored. If two share the best score, the file does not tell.
local NAMED, STARTS_AGAIN, OVERLAPS, FOLLOWS_ON, TOO_LONG, OUT_OF_ORDER = 100, 2, 1, -1, -2, -8

---@param tag anim.AsepriteTag
---@param file anim.AsepriteFile
---@param is_titled boolean whether the tag's name has the file's title in it
---@return integer score for the tag's being in that file
local function fit(tag, file, is_titled)
  local named = is_titled or file.tagged[tag.name]
  return (named and NAMED or 0) + (file.timeline and tag.to > file.timeline.last and TOO_LONG or 0)
end

---Item Tagname can put its file's title in the name of every tag. A title in only some is there by chance.
---@param tags anim.AsepriteTag[]
---@param files anim.AsepriteFile[]
---@return table<integer, string> titles for each tag, the longest in its name; or none for any
local function titles_in_names(tags, files)
  local keys, titles = {}, {}
  for f, file in ipairs(files) do
    keys[f] = (" %s "):format(key_of(file.title))
  end
  for t, tag in ipairs(tags) do
    local key = (" %s "):format(key_of(tag.name))
    for f, file in ipairs(files) do
      if #file.title > #(titles[t] or "") and key:find(keys[f], 1, true) then
        titles[t] = file.title
      end
    end
    if not titles[t] then
      return {}
    end
  end
  return titles
end

---@param before anim.AsepriteTag
---@param tag anim.AsepriteTag
---@return integer together the score for their being in one file
---@return integer apart
local function link(before, tag)
  local sorted = before.from < tag.from or before.from == tag.from and before.to >= tag.to
  local apart = tag.from == 0 and STARTS_AGAIN or tag.from <= before.to and OVERLAPS or FOLLOWS_ON
  return sorted and 0 or OUT_OF_ORDER, apart
end

---@class anim.TagDealing
---@field score number
---@field tied boolean
---@field file? anim.AsepriteFile that of the latest tag
---@field before? anim.TagDealing

---@param a anim.TagDealing
---@param b anim.TagDealing
---@param a_gains number
---@param b_gains number
---@return anim.TagDealing better
---@return number score
---@return boolean tied
local function better(a, b, a_gains, b_gains)
  local first, second = a.score + a_gains, b.score + b_gains
  local best = first >= second and a or b
  return best, math.max(first, second), best.tied or first == second
end

---@param dealings anim.TagDealing[]
---@return anim.TagDealing[] bests of the first none, one, two and so on
local function running_best(dealings)
  local bests = { { score = -math.huge, tied = false } }
  for i, dealing in ipairs(dealings) do
    local best, score, tied = better(bests[i], dealing, 0, 0)
    bests[i + 1] = { score = score, tied = tied, file = best.file, before = best.before }
  end
  return bests
end

---@param tags anim.AsepriteTag[]
---@param files anim.AsepriteFile[]
---@return anim.AsepriteFile[]? owners for each tag; nil if that cannot be told
return function(tags, files)
  if #tags * #files > MAX_PAIRS then
    return nil
  end
  local titles = titles_in_names(tags, files)
  -- For each file, the best dealing of the tags so far that gives it the latest.
  local dealings = {}
  for t, tag in ipairs(tags) do
    local earlier = running_best(dealings)
    for f, file in ipairs(files) do
      local before, score, tied = nil, 0, false
      if t > 1 then
        before, score, tied = better(dealings[f], earlier[f], link(tags[t - 1], tag))
      end
      dealings[f] =
        { score = score + fit(tag, file, titles[t] == file.title), tied = tied, file = file, before = before }
    end
  end
  local owners, dealing = {}, running_best(dealings)[#dealings + 1]
  local tied = dealing.tied
  for t = #tags, 1, -1 do
    owners[t], dealing = dealing.file, dealing.before
  end
  return not tied and owners or nil
end
