-- Reads the README and the pages of docs/.
local files = require "spec.support.files"
local process = require "spec.support.process"

local manual = { pages = { "README.md" } }

for page in process.run("ls docs/*.md"):gmatch("%S+") do
  manual.pages[#manual.pages + 1] = page
end

-- Gives a page's fenced blocks, each with its `page`, `line`, `language` and `code`; and the rest of its text.
function manual.read(page)
  local blocks, prose, number, open, fence = {}, {}, 0, nil, nil
  for line in (assert(files.read(page), page) .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    local mark, language = line:match("^%s*([`~][`~][`~]+)%s*([^`]*)$")
    if open and mark == fence and language == "" then
      open = nil
    elseif open then
      open.code = open.code .. line .. "\n"
    elseif mark then
      open, fence = { page = page, line = number, language = language, code = "" }, mark
      blocks[#blocks + 1] = open
    else
      prose[#prose + 1] = line
    end
  end
  assert(not open, page .. " ends inside a block")
  return blocks, table.concat(prose, "\n")
end

-- The first block of a page that holds the text.
function manual.find(page, text)
  for _, block in ipairs((manual.read(page))) do
    if block.code:find(text, 1, true) then
      return block
    end
  end
  error(("no block of %s holds %q"):format(page, text))
end

-- The set of a page's anchors, as GitHub makes them from its headings.
function manual.anchors(page)
  local anchors, seen = {}, {}
  for heading in ("\n" .. select(2, manual.read(page))):gmatch("\n#+ ([^\n]+)") do
    local name = heading:gsub("%]%b()", ""):gsub("Ö", "ö"):lower():gsub("[^%w\128-\255 _-]", ""):gsub(" ", "-")
    anchors[seen[name] and name .. "-" .. seen[name] or name] = true
    seen[name] = (seen[name] or 0) + 1
  end
  return anchors
end

return manual
