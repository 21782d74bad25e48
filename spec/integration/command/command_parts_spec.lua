-- anim render, for parts of a scene, contact sheets, subtitles and threads.
local anim = require "anim"
local command = require "spec.support.command"

local LABELS = [[timeline = { { "ball", 1, { x = 32 } }, { label = "start", at = 0 }, { label = "a", at = 0.3 },
  { label = "b", at = 0.55 }, { label = "end", at = 1 } }]]

describe("anim render #once", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  it("renders from one label up to another, so that parts join", function()
    place:write("s.lua", command.scene(LABELS))
    place:ok("anim render s.lua -o 1/%d.png --to a && anim render s.lua -o 2/%d.png --from a --to b")
    place:ok("anim render s.lua -o 3/%d.png --from b --to end")
    assert.equal("0.png 1.png 2.png", place:list("1"))
    assert.equal("3.png 4.png 5.png", place:list("2"))
    assert.equal("6.png 7.png 8.png 9.png", place:list("3"))
    local function refused(code, text, options)
      command.fails(code, { text }, place:shell("anim render s.lua -o x.gif " .. options))
    end
    refused(1, 's.lua: --from: the scene has no label "c"; it has a, b, end, start', "--from c")
    refused(1, 'no frames from "b" to "a"', "--from b --to a")
    refused(1, 'no frames after "end"', "--from end")
    refused(2, "--frames does not go with", "--from a --frames 3")
    refused(2, "--contact-sheet: expected an output that ends in .png", "--contact-sheet 2x2")
    refused(2, "--jobs: expected a whole number", "--jobs 0")
  end)

  it("gives an error in a script as one line, with its place", function()
    place:write("s.lua", "return { duration = 1, script = function(stage)\n stage:sound 'no.ogg' end }")
    command.fails(1, { "s.lua:2:", "no.ogg: cannot read it" }, place:shell("anim render s.lua -o x.gif"))
  end)

  it("puts evenly spaced frames on a contact sheet", function()
    local fade = "update = function(_, _, stage) stage.background = { stage:time(), 0, 0 } end"
    place:write("s.lua", command.scene(("timeline = {}, actors = { { %s } }"):format(fade)))
    place:ok("anim render s.lua -o sheet.png --contact-sheet 2x2")
    local sheet = anim.load_image(place:path("sheet.png"))
    assert.same({ 88, 100 }, { sheet:size() })
    for i, red in ipairs({ 0, 0.3, 0.6, 0.9 }) do
      assert.near(red, sheet:get(24 + (i - 1) % 2 * 40, i > 2 and 60 or 14), 0.005)
    end
    place:ok("anim render s.lua -o two.png --contact-sheet 4x4 --frames 0-1")
    assert.same({ 88, 54 }, { anim.load_image(place:path("two.png")):size() })
  end)

  it("finds a font for a label on a contact sheet", function()
    local function sheet(label)
      place:write("s.lua", ("return { size = { 160, 9 }, timeline = { { label = '%s' } } }"):format(label))
      place:ok("anim render s.lua -o sheet.png --contact-sheet 1x1")
      return place:read("sheet.png")
    end
    assert.is_true(sheet("出会") ~= sheet("会出"), "both are two boxes")
  end)

  it("writes dialogue as WebVTT, in which text stays text", function()
    place:write(
      "s.lua",
      [[return { fps = 10, script = function(stage)
        require("anim").wait(1)
        stage:say("A>B", "1 < 2 & so\n\n--> Łódź")
        stage:label("next")
        stage:say(nil, "Two")
      end }]]
    )
    local lines = anim.load_scene(place:path("s.lua")).lines
    local function stamp(seconds)
      return ("00:00:%06.3f"):format(seconds)
    end
    place:ok("anim render s.lua -o all.vtt && anim render s.lua -o part.vtt --from next")
    local expected = "WEBVTT\n\n00:00:01.000 --> %s\n<v A&gt;B>1 &lt; 2 &amp; so\n--&gt; Łódź\n\n%s --> %s\nTwo\n"
    assert.equal(
      expected:format(stamp(lines[1].finish), stamp(lines[2].time), stamp(lines[2].finish)),
      place:read("all.vtt")
    )
    assert.matches("^WEBVTT\n\n00:00:00.000 %-%-> [%d:.]+\nTwo\n$", place:read("part.vtt"))
    assert.matches("1 < 2 & so", place:ok("ffmpeg -v error -i all.vtt -f srt -"), 1, true)
  end)

  it("gives the same bytes with any number of threads", function()
    place:write("s.lua", command.scene("background = { 1, 0, 0, 0.5 }"))
    for _, jobs in ipairs({ 1, 3 }) do
      local render = "anim render s.lua --fps 7 --size 33x19 --jobs $n -o $n/$name"
      place:ok(("n=%d; for name in %%d.png a.gif a.mp4; do %s; done"):format(jobs, render))
    end
    assert.equal("0.png 1.png 2.png 3.png 4.png 5.png 6.png a.gif a.mp4", place:list("3"))
    place:ok("diff -r 1 3")
  end)

  it("reports a thread's error, and does not write over what a thread has read", function()
    local late = "timeline = {}, actors = { { draw = function(_, _, t) if t > 0.45 then %s end end } }"
    place:write("s.lua", command.scene(late:format("error('late')")))
    command.fails(1, { "s.lua:", "frame 5", "late" }, place:shell("anim render s.lua --jobs 3 -o x.mp4"))
    assert.equal("s.lua", place:list())
    place:write("x.gif", "precious")
    place:write("s.lua", command.scene(late:format("io.open('x.gif'):close()")))
    command.fails(1, { "it is an input" }, place:shell("anim render s.lua --jobs 3 -o x.gif"))
    assert.equal("precious", place:read("x.gif"))
  end)
end)
