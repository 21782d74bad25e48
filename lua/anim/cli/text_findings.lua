-- Finds the letters that no font has, and the lines that a game would show wrongly, in what a scene draws. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local console = require(root .. ".cli.console")
local observers = require(root .. ".base.observers")
local unicode = require(root .. ".text.unicode")

local MOST_LETTERS = 8 -- named in one finding
local MOST_FINDINGS = 200 -- a counter makes a new text in every frame

-- By the flag of a letter: the finding, from the line and the letters.
local FINDINGS = {
  { "is_missing", "%s has letters that no font has: %s" },
  { "from_system", "a game would show boxes in %s, since LÖVE's default font lacks %s; give it a `font`" },
  { "needs_shaping", "a game would show %s wrongly, since LÖVE 11 cannot join, order or combine letters such as %s" },
}

---@param letters anim.PlacedLetter[]
---@param flag string
---@return string? names
local function name_letters(letters, flag)
  local names, seen = {}, {}
  for _, letter in ipairs(letters) do
    if letter[flag] and not seen[letter.string] and #names <= MOST_LETTERS then
      local name = ("%s (U+%04X)"):format(letter.ink or "a blank", letter.codes[1])
      names[#names + 1], seen[letter.string] = #names < MOST_LETTERS and name or "and more", true
    end
  end
  return names[1] and table.concat(names, ", ")
end

---@param layout anim.Layout
---@return anim.PlacedLetter[][] lines as they were written, before wrapping
local function written_lines(layout)
  local lines = { {} }
  for _, letter in ipairs(layout.letters) do
    if unicode.is_newline(letter.codes[1]) then
      lines[#lines + 1] = {}
    else
      table.insert(lines[#lines], letter)
    end
  end
  return lines
end

---From now on, notes what is drawn.
---@return fun(): string[] findings each only once
return function()
  local has_more = false
  local found, seen = {}, setmetatable({}, { __mode = "k" })

  ---Of a line that is typed as ever longer texts, only the longest is kept.
  local function note(text, finding, names)
    for _, old in ipairs(found) do
      if old.finding == finding and text:sub(1, #old.text) == old.text:sub(1, #text) then
        if #text > #old.text then
          old.text, old.names = text, names
        end
        return
      end
    end
    has_more = #found == MOST_FINDINGS
    found[#found + 1] = not has_more and { text = text, finding = finding, names = names } or nil
  end

  function observers.text(layout)
    for _, letters in ipairs(not seen[layout] and written_lines(layout) or {}) do
      local parts = {}
      for i, letter in ipairs(letters) do
        parts[i] = letter.string
      end
      for _, finding in ipairs(FINDINGS) do
        local names = name_letters(letters, finding[1])
        if names then
          note(table.concat(parts), finding[2], names)
        end
      end
    end
    seen[layout] = true
  end

  return function()
    local sentences = {}
    for i, each in ipairs(found) do
      sentences[i] = each.finding:format("the text " .. console.quote(each.text), each.names)
    end
    sentences[#sentences + 1] = has_more and "more texts have such faults" or nil
    return sentences
  end
end
