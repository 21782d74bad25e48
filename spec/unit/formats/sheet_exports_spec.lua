local anim = require "anim"
local export = require "spec.support.aseprite_export"
local files = require "spec.support.files"
local support = require "spec.support"

---A file from a title, a count of frames, and a name, a first and a last frame for each tag.
local function file(title, frames, ...)
  local made, given = { title = title, frames = frames, tags = {}, layers = { "body", "hat" } }, { ... }
  for i = 1, #given, 3 do
    made.tags[#made.tags + 1] = { name = given[i], from = given[i + 1], to = given[i + 2] }
  end
  return made
end

local function without(made, ...)
  made.empty = {}
  for _, key in ipairs({ ... }) do
    made.empty[key] = true
  end
  return made
end

---The pictures that a tag plays, with the layers of one frame joined by "+".
local function pictures(sheet, items, name)
  local book, shown = sheet:flipbook(name), {}
  local tag = sheet.tags[name]
  for i = 1, tag.frames and #tag.frames or tag.to - tag.from + 1 do
    local frame, parts = sheet.frames[select(2, book:at((i - 0.5) / 10))], {}
    for j, part in ipairs(frame.layers or { frame }) do
      parts[j] = items[part.x].picture
    end
    shown[i] = table.concat(parts, "+")
  end
  return table.concat(shown, " ")
end

local function plays(made, options, expected)
  local sheet
  for _, array in ipairs({ false, true }) do
    options.array = array
    local text, items = export(made, options)
    sheet = anim.parse_sheet(text)
    for name, shown in pairs(expected) do
      assert.equal(shown, sheet.tags[name] and pictures(sheet, items, name) or false, name)
    end
  end
  return sheet
end

local function refuses(made, options, cause)
  support.raises(function()
    anim.parse_sheet((export(made, options)))
  end, cause)
end

local function hero()
  return file("hero", 6, "idle", 0, 1, "run", 2, 3)
end

describe("an export from Aseprite", function()
  it("with Ignore Empty skips the empty frames, and says so", function()
    local sheet = plays({ without(hero(), 1) }, { ignore_empty = true }, { idle = "hero0", run = "hero2 hero3" })
    assert.same({ 'the tag "idle" skips 1 of its 2 frames, which Ignore Empty left out' }, sheet.unsupported)
    plays({ without(hero(), 0, 1) }, { ignore_empty = true }, { idle = false, run = "hero2 hero3" })
    plays({ without(file("a", 6, "idle", 0, 1, "die", 2, 5), 5) }, { ignore_empty = true }, { die = "a2 a3 a4" })
  end)

  it("of a version that renumbered its tags for Ignore Empty", function()
    local tags = { { name = "idle", from = 0, to = 0 }, { name = "run", from = 1, to = 2 } }
    local options = { ignore_empty = true, meta = { version = "1.2.25-x64", frameTags = tags } }
    assert.same({}, plays({ without(hero(), 1) }, options, { idle = "hero0", run = "hero2 hero3" }).unsupported)
  end)

  it("of one tag has that tag alone", function()
    local sheet = plays({ hero() }, { tag = "run" }, { idle = false, run = "hero2 hero3" })
    assert.same({ 'the tag "idle" is left out: none of its frames was exported' }, sheet.unsupported)
  end)

  it("with Split Tags that overlap, have one frame, or end in a number", function()
    local made = file("a", 6, "attack", 0, 2, "hit", 1, 2, "jump 2", 3, 3, "a #b (c) 7", 4, 5)
    local expected = { attack = "a0 a1 a2", hit = "a1 a2", ["jump 2"] = "a3", ["a #b (c) 7"] = "a4 a5" }
    assert.same({}, plays({ made }, { split_tags = true }, expected).unsupported)
    made = file("a", 4, "attack", 0, 2, "attack 2", 3, 3)
    plays({ made }, { split_tags = true }, { attack = "a0 a1 a2", ["attack 2"] = "a3" })
  end)

  it("with Split Layers has a frame for each moment, with its layers from the bottom up", function()
    local sheet = plays({ hero() }, { split_layers = true }, { run = "hero2body+hero2hat hero3body+hero3hat" })
    assert.equal(6, #sheet.frames)
    assert.equal(sheet.frames[3].layers[2], sheet.frames["hero (hat) 2.aseprite"])
    local twins = hero()
    twins.layers = { "Layer 1", "Layer 1" }
    plays({ twins }, { split_layers = true }, { idle = "hero0Layer 1+hero0Layer 1 hero1Layer 1+hero1Layer 1" })
  end)

  it("with Split Layers follows z-indices, and names blend modes", function()
    local layers = { { name = "body", cels = { { frame = 3, zIndex = 1 } } }, { name = "hat", blendMode = "multiply" } }
    for _, split_tags in ipairs({ false, true }) do
      local options = { split_layers = true, split_tags = split_tags, meta = { layers = layers } }
      local sheet = plays({ hero() }, options, { run = "hero2body+hero2hat hero3hat+hero3body" })
      assert.matches('the layer "hat" is drawn as normal', sheet.unsupported[1])
    end
  end)

  it("of several files gives each its own tags", function()
    plays({ file("hero", 2, "run", 0, 1), file("slime", 2, "hop", 0, 1) }, {}, { hop = "slime0 slime1" })
    local three =
      { file("a", 4, "all", 0, 3, "idle", 0, 1, "run", 2, 3), file("b", 2, "idle", 0, 1), file("c", 1, "x", 0, 0) }
    plays(three, {}, { idle = "a0 a1", run = "a2 a3", ["a/idle"] = "a0 a1", ["b/idle"] = "b0 b1", x = "c0" })
  end)

  it("of several files raises if it does not show whose a tag is, and the options that it names mend that", function()
    local both = { file("tiles", 8), hero() }
    refuses(both, {}, "--tagname-format")
    plays(both, { split_tags = true }, { run = "hero2 hero3" })
    plays(both, { tag_format = "{title}-{tag}" }, { ["hero-run"] = "hero2 hero3" })
    plays(both, { split_tags = true, tag_format = "{title}-{tag}" }, { ["hero-run"] = "hero2 hero3" })
  end)

  it("of several files goes by titles in the tags' names only if every tag has one", function()
    local both = { file("slime", 2, "hop", 0, 1), file("slime king", 2, "hop", 0, 1), file("tiles", 2) }
    plays(both, { tag_format = "{title}_{tag}" }, { ["slime king_hop"] = "slime king0 slime king1" })
    both = { file("hero", 4, "idle", 0, 1, "eat slime", 2, 3), file("slime", 4, "hop", 0, 3) }
    plays(both, {}, { ["eat slime"] = "hero2 hero3", hop = "slime0 slime1 slime2 slime3" })
    local options = { tag_format = "{title}_{tag}", format = "{title}_{tag}:{tagframe}" }
    plays(
      { file("tiles", 3), hero(), file("bat", 2, "run", 0, 1) },
      options,
      { hero_run = "hero2 hero3", bat_run = "bat0 bat1" }
    )
  end)

  it("whose hash a tool has reordered plays the same, or raises if the order mattered", function()
    local function reversed(...)
      local text, items = export(...)
      local members = {}
      for member in text:gmatch('"[^"]*aseprite": %b{}') do
        table.insert(members, 1, member)
      end
      return anim.parse_sheet('{"frames": {' .. table.concat(members, ",") .. text:match('}, "meta".*')), items
    end
    local sheet, items = reversed({ hero() }, {})
    assert.equal("hero2 hero3", pictures(sheet, items, "run"))
    sheet, items = reversed(
      { hero() },
      { split_layers = true, meta = { layers = { { name = "body" }, { name = "hat" } } } }
    )
    assert.equal("hero0body+hero0hat hero1body+hero1hat", pictures(sheet, items, "idle"))
    support.raises(function()
      reversed({ hero() }, { split_layers = true })
    end, "JSON Array")
    support.raises(function()
      reversed({ hero(), file("bat", 6, "fly", 0, 1) }, {})
    end, "JSON Array")
  end)

  it("of a range of frames, or with Split Grid, raises and names the option", function()
    refuses({ hero() }, { from = 2, to = 3 }, "--frame-range")
    refuses({ file("a", 6, "idle", 0, 1, "run", 2, 5) }, { from = 2, to = 5 }, "--frame-range")
    local text = export({ hero() }, { array = true }):gsub("hero 1", "hero 0")
    support.raises(function()
      anim.parse_sheet(text)
    end, "Split Grid")
  end)

  it("with names of the user's own form", function()
    local nested, run = file("run", 5, "attack", 0, 3, "run", 1, 2), { run = "hero2 hero3" }
    for _, format in ipairs({
      "{frame}",
      "{frame1}",
      "{tag}",
      "{title}",
      "{tag}_{tagframe}",
      "{title} {tag} {frame}.ase",
    }) do
      plays({ hero() }, { format = format }, run)
      plays({ nested }, { format = format }, { attack = "run0 run1 run2 run3", run = "run1 run2" })
    end
    for _, format in ipairs({ "{frame}", "{tag}", "{tag}{tagframe1}", "{title}_{tag}_{frame}.aseprite" }) do
      plays({ without(hero(), 1) }, { format = format, ignore_empty = true }, run)
    end
    plays({ nested }, { format = "{tag} {frame}", split_tags = true }, { run = "run1 run2" })
    plays({ file("a", 2, "x", 0, 1), hero() }, { format = "{tag}_{tagframe}" }, run)
    refuses({ file("a", 2, "x", 0, 1), hero() }, { format = "" }, "--filename-format")
    refuses({ without(hero(), 0, 3) }, { format = "{frame}", ignore_empty = true }, "--filename-format")
    refuses({ hero() }, { format = "{layer}_{frame}", split_layers = true }, "export it with")
    local options =
      { format = "{layer}_{frame}", split_layers = true, meta = { layers = { { name = "body" }, { name = "hat" } } } }
    plays({ hero() }, options, { run = "hero2body+hero2hat hero3body+hero3hat" })
  end)

  it("plays what each tag has on its timeline, or raises, with any options together", function()
    local random, loaded = support.random(15), 0
    for _ = 1, 300 do
      local made, expected = {}, {}
      local options = { split_tags = random.int(0, 1) == 1, split_layers = random.int(0, 1) == 1, ignore_empty = true }
      for f = 1, random.int(1, 3) do
        local title, at = ({ "hero", "slime", "bat" })[f], 0
        made[f] = without(file(title, 0), random.int(1, 12), "hat" .. random.int(0, 5), "body" .. random.int(1, 12))
        for t = 1, random.int(1, 3) do
          local tag, shown = { name = ("xyz"):sub(f, f):rep(t), from = at, to = at + random.int(1, 3) }, {}
          made[f].tags[t], made[f].frames, at = tag, tag.to + 1, tag.to + random.int(1, 2)
          for frame = tag.from, tag.to do
            local parts = {}
            for _, layer in ipairs(options.split_layers and made[f].layers or { "" }) do
              local empty = made[f].empty[frame] or made[f].empty[layer .. frame]
              parts[#parts + 1] = not empty and title .. frame .. layer or nil
            end
            shown[#shown + 1] = parts[1] and table.concat(parts, "+")
          end
          expected[tag.name] = shown[1] and table.concat(shown, " ") or false
        end
      end
      local text = export(made, options)
      local ok, problem = pcall(anim.parse_sheet, text)
      if ok then
        plays(made, options, expected)
        loaded = loaded + 1
      else
        assert.is_false(options.split_tags, problem)
        assert.matches("export", problem)
      end
    end
    assert.is_true(loaded > 280, loaded)
  end)

  it("with Inner Padding has its art inside the frame, flipped or not", function()
    local sheet = anim.parse_sheet([[{"frames": [
      {"frame": {"x": 0, "y": 0, "w": 12, "h": 12},
       "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}},
      {"frame": {"x": 12, "y": 0, "w": 7, "h": 6},
       "spriteSourceSize": {"x": 1, "y": 5, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 8}}]}]])
    assert.same({ -2, -2, -2, -2 }, { sheet.frames[1].offset_x, sheet.frames[1].offset_y, sheet:offset(1, true, true) })
    assert.same({ -1, 3, 2, -1 }, { sheet.frames[2].offset_x, sheet.frames[2].offset_y, sheet:offset(2, true, true) })
  end)
end)

describe("an atlas of several pages", function()
  local RECT = '"frame": {"x": 0, "y": 0, "w": 8, "h": 8}'
  local FIRST = [[{"frames": {"run_1": {%s}}, "animations": {"run": ["run_1", "run_2"], "stand": ["run_1"]},
    "meta": {"image": "a-0.png", "related_multi_packs": ["a-1.json"]}}]]
  local SECOND = '{"frames": {"run_2": {%s}}, "meta": {"image": "a-1.png", "related_multi_packs": ["a-0.json"]}}'

  it("comes from Phaser 3's one file", function()
    local page = '{"image": "%s.png", "scale": 1, "frames": [{"filename": "%s", ' .. RECT .. "}]}"
    local sheet = anim.parse_sheet(('{"textures": [%s, %s]}'):format(page:format("p", "a"), page:format("q", "b")))
    assert.same({ "p.png", "q.png" }, sheet.images)
    assert.same(
      { 2, "p.png", 1, 2, {} },
      { sheet.pages, sheet.image, sheet.frames.a.page, sheet.frames.b.page, sheet.unsupported }
    )
  end)

  it("comes from either file of a multipack", function()
    files.in_folder(function(folder)
      files.write(folder .. "/a-0.json", FIRST:format(RECT))
      support.raises(function()
        anim.load_sheet(folder .. "/a-0.json")
      end, "meta.related_multi_packs: ", "a-1.json: cannot read it")
      files.write(folder .. "/a-1.json", SECOND:format(RECT))
      for _, name in ipairs({ "/a-0.json", "/a-1.json" }) do
        local sheet = anim.load_sheet(folder .. name)
        for i, index in ipairs(sheet.tags.run.frames) do
          assert.equal(("%s/a-%d.png"):format(folder, i - 1), sheet.images[sheet.frames[index].page])
        end
        assert.same({ 2, {} }, { #sheet.tags.run.frames, sheet.unsupported })
      end
    end)
  end)

  it("names what one page lacks, when that comes as a string", function()
    local sheet = anim.parse_sheet(FIRST:format(RECT))
    assert.same({ "stand", 1 }, { sheet.tags[1].name, #sheet.tags })
    assert.same({
      'the page "a-1.json" is left out: anim.load_sheet reads it',
      'the tag "run" is left out: it needs another page',
    }, sheet.unsupported)
  end)

  it("names its polygons and scale", function()
    local text = [[{"frames": [{%s, "pivot": {"x": 0.5, "y": 1}, "vertices": []}, {%s, "anchor": {"x": 0, "y": 0}}],
      "meta": {"scale": "0.5", "slices": [{"name": "hit"}]}}]]
    local said = table.concat(anim.parse_sheet(text:format(RECT, RECT)).unsupported, "\n")
    assert.matches('^polygons[^\n]*\nits scale, "0.5"[^\n]*$', said)
  end)
end)
