-- Holds the library to the record of its public API in api/: one fact a line, sorted.
local files = require "spec.support.files"

local record = { parts = { "lua", "love", "c", "command" } }

local function sorted_difference(these, those)
  local list = {}
  for fact in pairs(these) do
    list[#list + 1] = not those[fact] and fact or nil
  end
  table.sort(list)
  return list
end

function record.read(part)
  return files.read(("api/%s.txt"):format(part)) or ""
end

-- Gives the recorded facts that no longer hold, those that are not recorded, and all that hold.
function record.compare(part)
  local text, recorded, found = record.read(part), {}, {}
  for fact in text:gmatch("[^\r\n]+") do
    recorded[fact] = true
  end
  require("spec.integration.api." .. part)(function(format, ...)
    found[format:format(...)] = true
  end, text)
  return sorted_difference(recorded, found), sorted_difference(found, recorded), sorted_difference(found, {})
end

-- Adds what is new, unless something is broken. Gives whether nothing is.
function record.update()
  local whole = true
  for _, part in ipairs(record.parts) do
    local broken, new, all = record.compare(part)
    for _, fact in ipairs(broken[1] and broken or new) do
      print(("api/%s.txt: %s: %s"):format(part, broken[1] and "BROKEN" or "added", fact))
    end
    if broken[1] then
      whole = false
    else
      files.write(("api/%s.txt"):format(part), table.concat(all, "\n") .. "\n")
    end
  end
  return whole
end

return record
