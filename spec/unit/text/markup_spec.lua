local anim = require "anim"
local support = require "spec.support"

local function marked(text)
  return (anim.layout_text(text, { markup = true, rate = 10 }))
end

describe("markup", function()
  it("is read only where it is asked for", function()
    local name = "{color=#f00}{{Bob}"
    assert.equal(name, anim.layout_text(name):plain())
    assert.equal("Hi " .. name, marked("{wave}Hi " .. anim.escape_markup(name)):plain())
  end)

  it("colours letters, and nests", function()
    local text = marked("a{color=#f00}b{color=#00ff0033}c{/color}d{/color}e")
    for i, color in ipairs({ {}, { 1, 0, 0, 1 }, { 0, 1, 0, 0.2 }, { 1, 0, 0, 1 }, {} }) do
      assert.same(color, { select(4, text:letter(i)) })
    end
  end)

  it("times pauses and speeds", function()
    local text = marked("ab{pause=1}c{speed=2}de{/speed}{cps=2}f{cps=*5}g{w=.5}")
    assert.near(2.5, text:duration(), 1e-9)
    for seconds, count in pairs({ [0] = 0, [0.1] = 1, [1.29] = 2, [1.3] = 3, [1.4] = 5, [1.89] = 5, [2] = 7 }) do
      assert.equal(count, text:count(seconds / 2.5))
    end
  end)

  it("moves only the letters in a wave or a shake, by the time alone", function()
    local text, still = marked("a{wave}b{/wave}{shake}c"), marked("abc")
    for i, reach in ipairs({ 0, 0.12 * 12, 0.05 * 12 }) do
      local farthest = 0
      for frame = 0, 120 do
        local y = select(3, text:letter(i, frame / 60))
        farthest = math.max(farthest, math.abs(y - select(3, still:letter(i))))
        assert.equal(y, (select(3, text:letter(i, frame / 60))))
      end
      assert.near(reach, farthest, 0.1 * reach)
    end
  end)

  it("gives the line and the column of a mistake", function()
    for text, cause in pairs({
      ["é\r\nżó{colr=#f00}"] = 'line 2, column 3: unknown tag "{colr=#f00}" (did you mean "color"?)',
      ["a{wave"] = "line 1, column 2: the tag in",
      ["{wave}{/shake}"] = 'line 1, column 7: "{/shake}" closes nothing; the open tag is {wave}',
      ["{/w}"] = 'line 1, column 1: "{/w}" closes nothing',
      ["{color=red}"] = "line 1, column 1: expected {color=#f80}",
      ["{speed=0}"] = "line 1, column 1: expected {speed=2}",
      ["{pause}"] = "line 1, column 1: expected {pause=0.5}",
      ["ab\237\160\128"] = "line 1, column 3: it is not UTF-8",
      [("a"):rep(4097)] = "past the limit of 4096 bytes",
    }) do
      support.raises(function()
        anim.actor({ name = "line", text = text, markup = true })
      end, 'actor "line": text: ' .. cause)
    end
  end)
end)

describe("a typewriter on an actor that wraps or has markup", function()
  local LINE = "ab{pause=1}c d"

  local function shown(actor)
    return actor.text == LINE and anim.layout_text(actor):count(actor.reveal)
  end

  it("reveals the whole text, at a rate of its own", function()
    local group, actor = anim.group(), anim.actor({ text = "", markup = true, wrap = 20 })
    group:typewrite(actor, "text", LINE, 10)
    for _, step in ipairs({ { 0.05, 0 }, { 0.1, 1 }, { 1.1, 2 }, { 0.1, 3 }, { 0.2, 5 } }) do
      group:update(step[1])
      assert.equal(step[2], shown(actor))
    end
    assert.equal(1, actor.reveal)
  end)

  it("does so in a timeline, both ways", function()
    local actor = anim.actor({ text = "old", markup = true, rate = 10 })
    for _, step in ipairs({ { actor, typewrite = LINE }, { anim.group():typewrite(actor, "text", LINE) } }) do
      local timeline = anim.timeline({ step })
      assert.near(1.5, timeline:duration(), 1e-9)
      for _, moment in ipairs({ { 1.5, 5 }, { 1, 2 }, { 1.35, 3 } }) do
        timeline:seek(moment[1])
        assert.equal(moment[2], shown(actor))
      end
    end
  end)

  it("refuses bad markup at once", function()
    support.raises(function()
      anim.group():typewrite(anim.actor({ text = "", markup = true }), "text", "a{b}")
    end, "typewrite: text: line 1, column 2")
  end)
end)
