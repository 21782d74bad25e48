local anim = require "anim"
local files = require "spec.support.files"
local support = require "spec.support"

local function frame(x, more)
  return ('{"frame": {"x": %d, "y": 0, "w": 10, "h": 8}%s}'):format(x, more and ", " .. more or "")
end

local function hash(names, rest)
  local members = {}
  for i, name in ipairs(names) do
    members[i] = ('"%s": %s'):format(name, frame(10 * i))
  end
  return ('{"frames": {%s}%s}'):format(table.concat(members, ", "), rest and ", " .. rest or "")
end

local function tagged(fields)
  return hash({ "a", "b", "c" }, ('"meta": {"frameTags": [{"name": "t", %s}]}'):format(fields))
end

local function one_frame(more)
  return ('{"frames": [%s]}'):format(frame(0, more))
end

local function column(sheet, key)
  local list = {}
  for i, each in ipairs(sheet.frames) do
    list[i] = each[key]
  end
  return list
end

-- The frames that a tag shows at the middle of each tenth of a second.
local function played(text, count)
  local book, shown = anim.parse_sheet(text):flipbook("t"), {}
  for i = 1, count do
    shown[i] = select(2, book:at((i - 0.5) / 10))
  end
  return table.concat(shown, " ")
end

describe("a sheet's frames", function()
  it("keep the order of a hash", function()
    local names = { "ground", "air", "f10", "f2" }
    assert.same(names, column(anim.parse_sheet(hash(names)), "name"))
  end)

  it("keep their order whatever their names hold", function()
    local random = support.random(5)
    local pieces = { "{", "}", ":", ",", "//", "/*", " ", "frames", "1", '"', "\\", "é" }
    for _ = 1, 20 do
      local names, written = {}, {}
      for i = 1, 12 do
        names[i] = pieces[random.int(1, #pieces)] .. pieces[random.int(1, #pieces)]
        written[i] = names[i]:gsub('["\\]', "\\%0"):gsub("é", "\\u00e9")
      end
      assert.same(names, column(anim.parse_sheet(hash(written)), "name"))
    end
  end)

  it("are all kept when names repeat, since tags count them", function()
    assert.same({ 10, 20, 30 }, column(anim.parse_sheet(hash({ "run", "run", "jump" })), "x"))
  end)

  it("are found after other members, and among comments", function()
    local text = '/* { */ {"meta": {"frames": {"no": 1}}, // "\n "frames" : {"b": %s, /**/ "a": %s,}}'
    assert.same({ "b", "a" }, column(anim.parse_sheet(text:format(frame(0), frame(0))), "name"))
  end)

  it("last 0.1 s unless they say otherwise", function()
    for more, seconds in pairs({ ['"duration": 250'] = 0.25, ['"duration": 0'] = 0.1, ['"duration": null'] = 0.1 }) do
      assert.equal(seconds, anim.parse_sheet(one_frame(more)).frames[1].duration)
    end
    assert.equal(0.1, anim.parse_sheet(one_frame()).frames[1].duration)
  end)

  it("have their trim and rotation", function()
    local more = '"rotated": true, "spriteSourceSize": {"x": 4, "y": 3}, "sourceSize": {"w": 32, "h": 16}'
    local sheet = anim.parse_sheet(one_frame(more))
    local f = sheet.frames[1]
    assert.same({ 10, 8, 3, 16, true, true }, { f.w, f.h, f.offset_y, f.source_h, f.rotated, f.trimmed })
    assert.same({ 4, 18 }, { sheet:offset(1), (sheet:offset(1, true)) })
    f = anim.parse_sheet(one_frame()).frames[1]
    assert.same({ 0, 0, 10, 8, false, false }, { f.offset_x, f.offset_y, f.source_w, f.source_h, f.rotated, f.trimmed })
  end)
end)

describe("a sheet's tags", function()
  for fields, shown in pairs({
    ['"from": 0, "to": 2'] = "1 2 3 1 2 3 1 2 3",
    ['"from": 1, "to": 2, "direction": "reverse", "repeat": "0"'] = "3 2 3 2 3 2 3 2 3",
    ['"from": 0, "to": 2, "direction": "forward", "repeat": 2'] = "1 2 3 1 2 3 3 3 3",
    ['"from": 0, "to": 2, "direction": "pingpong"'] = "1 2 3 2 1 2 3 2 1",
    ['"from": 0, "to": 0, "direction": "pingpong"'] = "1 1 1 1 1 1 1 1 1",
    ['"from": 0, "to": 2, "direction": "pingpong_reverse"'] = "3 2 1 2 3 2 1 2 3",
    ['"from": 0, "to": 2, "direction": "pingpong", "repeat": "3"'] = "1 2 3 2 1 2 3 3 3",
  }) do
    it("play " .. fields, function()
      assert.equal(shown, played(tagged(fields), 9))
    end)
  end

  it("come from TexturePacker's animations, in any order of frames", function()
    assert.equal("3 1 1 2 3", played(hash({ "a", "b", "c" }, '"animations": {"t": ["c", "a", "a", "b"]}'), 5))
  end)
end)

describe("a sheet's image", function()
  local function found(written, present, expected)
    files.in_folder(function(folder)
      files.write(folder .. "/hero.json", hash({ "a" }, ('"meta": {"image": %s}'):format(written)))
      for _, name in ipairs(present) do
        files.write(folder .. "/" .. name, "picture")
      end
      assert.equal(expected and folder .. "/" .. expected, anim.load_sheet(folder .. "/hero.json").image)
    end)
  end

  it("is found from the JSON's folder", function()
    found('"art.png"', { "art.png", "hero.png" }, "art.png")
  end)

  it("is found beside the JSON when its folder is stale", function()
    found('"export/art.png"', { "art.png", "hero.png" }, "art.png")
    found([["C:\\Users\\Zoé\\art.png"]], { "art.png" }, "art.png")
    found('"/Users/zoe/art.png"', { "art.png" }, "art.png")
  end)

  it("is found when it was renamed with the JSON", function()
    found('"art.png"', { "hero.png" }, "hero.png")
    found("null", { "hero.png" }, "hero.png")
  end)

  it("need not exist", function()
    found('"export/art.png"', {}, "export/art.png")
    found("null", {}, nil)
    assert.equal("a/b.png", anim.parse_sheet(hash({ "a" }, '"meta": {"image": "a/b.png"}')).image)
  end)
end)

describe("a broken sheet", function()
  for text, cause in pairs({
    [""] = "the file is empty",
    ["\137PNG\r\n"] = "it is a picture",
    ['{"frames": {\n"a": ?}}'] = "line 2",
    ['{"frames": {"a" "b"}}'] = "expected a name and a colon at byte 13",
    [("["):rep(100000)] = "nesting is past the limit",
    ["[]"] = "expected a JSON object",
    ["{}"] = "frames: it is missing",
    ['{"textures": []}'] = "frames: the sheet has none",
    ['{"frames": 3}'] = "frames: expected an object or an array, got 3",
    ['{"frames": {}}'] = "frames: the sheet has none",
    ['{"frames": [null]}'] = "frames[0]: expected an object, got null",
    ['{"frames": {"a": {}}}'] = 'frames["a"].frame: it is missing',
    ['{"frames": [{"frame": {"x": "1"}}]}'] = "frames[0].frame.x: expected a number",
    [one_frame('"duration": -1')] = "frames[0].duration: expected a number that is not negative",
    [one_frame('"duration": 1e999')] = "frames[0].duration: expected a number",
    [one_frame('"rotated": 1')] = "frames[0].rotated: expected true or false",
    [hash({ "a" }, '"meta": []')] = "meta: expected an object",
    [tagged('"from": 1, "to": 3')] = 'meta.frameTags[0]: the tag "t" runs from 1 to 3, outside the frames 0 to 2',
    [tagged('"from": 2, "to": 1')] = "ends before it starts",
    [tagged('"from": -1, "to": 1')] = "meta.frameTags[0].from: expected a whole number",
    [tagged('"from": 0, "to": 1, "repeat": "twice"')] = "meta.frameTags[0].repeat: expected a whole number",
    [tagged('"from": 0, "to": 1, "direction": "up"')] = "meta.frameTags[0].direction: expected one of",
    [hash({ "a" }, '"animations": {"t": ["a", "z"]}')] = 'animations.t[1]: there is no frame "z"',
    [hash({ "a" }, '"animations": {"t": []}')] = "animations.t: it has no frames",
  }) do
    it("says: " .. cause, function()
      files.in_folder(function(folder)
        files.write(folder .. "/bad.json", text)
        support.raises(function()
          anim.load_sheet(folder .. "/bad.json")
        end, "anim.load_sheet: " .. folder .. "/bad.json: ", cause)
      end)
    end)
  end

  it("is refused wherever it is cut", function()
    local text = tagged('"from": 0, "to": 2')
    for length = 0, #text - 1 do
      support.raises(function()
        anim.parse_sheet(text:sub(1, length))
      end, "anim.parse_sheet: ")
    end
  end)

  it("is not a string, or not there", function()
    support.raises(function()
      anim.parse_sheet({} --[[@as any]])
    end, "bytes: expected a string")
    support.raises(function()
      anim.load_sheet("no such sheet.json")
    end, "no such sheet.json: cannot read it")
  end)
end)

describe("sample sheets", function()
  local folder = os.getenv("ANIM_SAMPLES")
  if not folder then
    pending("need ANIM_SAMPLES")
    return
  end

  for _, expected in ipairs(dofile(folder .. "/expected.lua").sheets) do
    it(expected.file, function()
      local name = folder .. "/" .. expected.file
      local sheet = anim.load_sheet(name)
      assert.equal((name:gsub("json$", "png")), sheet.image)
      assert.equal(expected.frame_count, #sheet.frames)
      for i, f in ipairs(sheet.frames) do
        assert.same(expected.frames[i], {
          name = f.name,
          rect = { f.x, f.y, f.w, f.h },
          rotated = f.rotated,
          trimmed = f.trimmed,
          offset = { f.offset_x, f.offset_y },
          source = { f.source_w, f.source_h },
        })
        assert.equal(expected.durations_ms and expected.durations_ms[i] / 1000 or 0.1, f.duration)
      end
      for _, want in ipairs(expected.tags) do
        local tag = sheet.tags[want.name]
        assert.same(
          { want.from + 1, want.to + 1, want.direction, want.repeats },
          { tag.from, tag.to, tag.direction, tag.repeats }
        )
      end
      for _, want in ipairs(expected.animations or {}) do
        for i, index in ipairs(want.frames) do
          assert.equal(index + 1, (select(2, sheet:flipbook(want.name):at((i - 0.5) / 10))))
        end
      end
    end)
  end
end)
