local command = require "spec.support.command"
local fonts = require "spec.support.fonts"

describe("anim check on text #once", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  local function check(actor, script)
    local scene = "local anim, line = require 'anim', %s\nreturn { size = { 32, 18 }, fps = 10, duration = 1, "
      .. "actors = { line }, script = function()\n%s end }"
    place:write("a.lua", scene:format(actor, script or ""))
    return place:shell("anim check a.lua")
  end

  local function findings(actor, script)
    check(actor, script)
    return (place:ok("anim check a.lua"):gsub("^[^\n]*\n", ""))
  end

  it("says nothing of text that shows the same everywhere", function()
    local font = ("{ %q, %q }"):format(fonts.SANS, fonts.JAPANESE)
    assert.equal("", findings("{ text = 'Łódź あ', font = " .. font .. " }"))
    assert.equal("", findings("{ text = 'Über “café” — 5 €…' }"))
  end)

  it("names a letter that no font has, once for a line that is typed", function()
    local expected = 'a.lua: the text "aあい" has letters that no font has: あ (U+3042), い (U+3044)\n'
    assert.equal(expected, findings("{ text = '' }", "anim.typewrite(line, 'text', 'aあい', 5)"))
  end)

  it("names the lines that a game would show wrongly", function()
    assert.matches(
      '^a.lua: a game would show boxes in the text "Łódź", [^\n]* ź ',
      findings("{ text = 'ok\\nŁódź' }")
    )
    local arabic = ("{ text = 'بيت', font = %q }"):format(fonts.SANS)
    assert.matches('^a.lua: a game would show the text "بيت" wrongly[^\n]*\n$', findings(arabic))
  end)

  it("gives the file and the place of a bad font or bad markup", function()
    place:write("broken.ttf", fonts.tiny():sub(1, 200))
    command.fails(1, { "a.lua", "actor 1: font", "gone.ttf" }, check("{ text = 'a', font = 'gone.ttf' }"))
    command.fails(1, { "a.lua", "broken.ttf: it is cut short" }, check("{ text = 'a', font = 'broken.ttf' }"))
    local actor, script = "{ name = 'line', text = '', markup = true }", "anim.wait(0.5) line.text = 'a{oops}'"
    command.fails(1, { "a.lua", 'actor "line"', "line 1, column 2", "{oops}" }, check(actor, script))
  end)
end)
