-- Orders and joins the letters of a paragraph, with the renderer's FriBidi and HarfBuzz. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local renderer = require(root .. ".text.renderer")

---Letters of one face, script and direction.
---@class anim.TextRun
---@field face anim.Face
---@field level integer odd from right to left
---@field script integer
---@field first integer among the paragraph's codes
---@field last integer

---Puts runs in their order from left to right: rule L2 of UAX 9.
---@param runs anim.TextRun[]
local function reorder(runs)
  local deepest = 0
  for _, run in ipairs(runs) do
    deepest = math.max(deepest, run.level)
  end
  for level = deepest, 1, -1 do
    local first = 1
    for after = 1, #runs + 1 do
      if after > #runs or runs[after].level < level then
        for i = 0, math.floor((after - first) / 2) - 1 do
          runs[first + i], runs[after - 1 - i] = runs[after - 1 - i], runs[first + i]
        end
        first = after + 1
      end
    end
  end
end

---@param line anim.TextLine
---@param run anim.TextRun
---@param codes integer[]
---@param owners anim.PlacedLetter[] of each code
local function add_run(line, run, codes, owners)
  local typeface = renderer.typeface(run.face)
  local shaped = renderer.get().shape(typeface, codes, run.first, run.last, run.script, run.level % 2 == 1)
  local placed = {}
  for i = 1, #shaped, 5 do
    local letter, x, y = owners[shaped[i + 1]], line.width + shaped[i + 3], -shaped[i + 4]
    local advance = shaped[i + 2]
    if letter.ink then
      line.glyphs[#line.glyphs + 1] = { letter = letter, face = run.face, id = shaped[i], x = x, y = y }
    else -- the font may have only a box for a tab or a control
      advance = placed[letter] and 0 or letter.advance
    end
    placed[letter], line.width = placed[letter] or line.width, line.width + advance
  end
  local x = 0
  for at = run.first, run.last do
    x = placed[owners[at]] or x -- the rest of a ligature is where that is
    owners[at].x = x
  end
end

---Shaping can make a line a little wider than its letters' own widths said.
---@param letters anim.PlacedLetter[]
---@param line anim.TextLine
---@param width number
local function tighten(letters, line, width)
  local factor = width / line.width
  for _, glyph in ipairs(line.glyphs) do
    glyph.x = glyph.letter.x * factor + glyph.x - glyph.letter.x
  end
  for i = line.first, line.last do
    letters[i].x = letters[i].x * factor
  end
  line.width = width
end

---Replaces the glyphs and the widths of a paragraph's lines, and leaves their breaks as they are.
---@param letters anim.PlacedLetter[]
---@param lines anim.TextLine[]
---@param wrap number
return function(letters, lines, wrap)
  local codes, owners, starts = {}, {}, {}
  for i = lines[1].first, lines[#lines].last do
    if letters[i].face.host_font then
      return
    end
    starts[i] = #codes + 1
    for _, code in ipairs(letters[i].codes) do
      codes[#codes + 1], owners[#codes + 1] = code, letters[i]
    end
  end
  local levels, scripts, is_rtl = renderer.get().itemize(codes)
  for _, line in ipairs(lines) do
    local runs, room = {}, math.max(wrap, line.width)
    for i = line.first, line.last_shown do
      local run, at, face = runs[#runs], starts[i], renderer.outlines(letters[i].face)
      if not (run and run.face == face and run.level == levels[at] and run.script == scripts[at]) then
        run = { face = face, level = levels[at], script = scripts[at], first = at }
        runs[#runs + 1] = run
      end
      run.last = at + #letters[i].codes - 1
    end
    reorder(runs)
    line.glyphs, line.width, line.is_rtl = {}, 0, is_rtl
    for _, run in ipairs(runs) do
      add_run(line, run, codes, owners)
    end
    if line.width > room then
      tighten(letters, line, room)
    end
  end
end
