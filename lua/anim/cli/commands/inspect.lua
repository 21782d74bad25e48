-- anim inspect. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local console = require(root .. ".cli.console")
local core = require(root .. ".native.core")
local reader = require(root .. ".cli.reader")
local watch_unsupported = require(root .. ".cli.unsupported")

local count = console.count
local DEEPEST_INDENT, WIDEST_COLUMN = 24, 60

---@alias anim.CliSection [string, string[][]] a title, and rows of cells

---@param value number
---@return string
local function short(value)
  return (("%.3f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

---@param name any
---@return string
local function label(name)
  return (name == nil or name == "") and "(no name)" or tostring(name)
end

---@param list any[]
---@param row fun(item: any, index: integer): string[]
---@return string[][] rows each with its number first
local function numbered(list, row)
  local rows = {}
  for index, item in ipairs(list) do
    rows[index] = row(item, index)
    table.insert(rows[index], 1, tostring(index))
  end
  return rows
end

---@param skeleton anim.Skeleton
---@return string[][] rows in the order of the tree, and indented by it
local function joint_rows(skeleton)
  local children, rows = { [0] = {} }, {}
  for joint = skeleton:count(), 1, -1 do
    local parent = skeleton:parent(joint) or 0
    children[parent] = children[parent] or {}
    table.insert(children[parent], joint)
  end
  local waiting, depths = children[0], {}
  while waiting[1] do
    local joint = table.remove(waiting)
    depths[joint] = (depths[skeleton:parent(joint) or 0] or -1) + 1
    rows[#rows + 1] =
      { tostring(joint), (" "):rep(math.min(depths[joint], DEEPEST_INDENT)) .. label(skeleton:name(joint)) }
    for _, child in ipairs(children[joint] or {}) do
      waiting[#waiting + 1] = child
    end
  end
  return rows
end

---@param path anim.Path
---@return string[]
local function path_cells(path)
  local cells = { count(#path:totable(), "tuple") }
  -- A path of shares has no length until it has an area.
  local measured, length = pcall(path.length, path)
  if measured then
    local box = {}
    for index, value in ipairs({ path:bounds() }) do
      box[index] = short(value)
    end
    local half = math.floor(#box / 2)
    cells[2] = "length " .. short(length)
    cells[3] = ("within %s to %s"):format(table.concat(box, ", ", 1, half), table.concat(box, ", ", half + 1))
  end
  return cells
end

---For each kind of file: a line about it, and its sections.
---@type table<string, fun(thing: any): string, anim.CliSection[]?>
local DESCRIBE = {}

---@param model anim.Model
function DESCRIBE.model(model)
  local roles, missing = {}, {}
  for number, role in ipairs(core.roles) do
    local joint = model.skeleton:role(role)
    if joint then
      table.insert(roles, { role, type(joint) == "number" and "joint " .. joint or joint })
    elseif number <= core.main_roles then
      table.insert(missing, { role })
    end
  end
  local clips = numbered(model.clips, function(clip)
    return { label(clip.name), short(clip.duration) .. " s" }
  end)
  local meshes = numbered(model.meshes, function(mesh)
    local texture = mesh.texture and "texture " .. (mesh.texture.file or "inside") or "no texture"
    return {
      label(mesh.name),
      count(#mesh.indices / 3, "triangle"),
      mesh.influences > 0 and "skinned" or "rigid",
      texture,
    }
  end)
  local sections =
    { { "joints", joint_rows(model.skeleton) }, { "roles", roles }, { "clips", clips }, { "meshes", meshes } }
  if roles[1] and missing[1] then
    table.insert(sections, 3, { "roles not found", missing })
  end
  return "a model", sections
end

---@param sheet anim.Sheet
function DESCRIBE.sheet(sheet)
  local frames = numbered(sheet.frames, function(frame)
    local marks = (frame.trimmed and "trimmed " or "") .. (frame.rotated and "rotated" or "")
    local size = short(frame.w) .. "x" .. short(frame.h)
    return {
      label(frame.name),
      size,
      ("at %s, %s"):format(short(frame.x), short(frame.y)),
      short(frame.duration) .. " s",
      marks,
    }
  end)
  local tags = numbered(sheet.tags, function(tag)
    local span = tag.from and ("%d-%d"):format(tag.from, tag.to) or table.concat(tag.frames, ", ")
    return { label(tag.name), "frames " .. span, tag.direction, tag.repeats and count(tag.repeats, "time") or "loops" }
  end)
  local sections = { { "frames", frames }, { "tags", tags } }
  local slices = numbered(sheet.slices, function(slice)
    local first = slice.keys[1] or {}
    return { label(slice.name), count(#slice.keys, "key"), first.pivot_x and "with a pivot" or "" }
  end)
  local layers = numbered(sheet.layers or {}, function(layer)
    local group = layer.group and "in " .. label(layer.group.name) or ""
    return { label(layer.name), layer.is_group and "group" or "", group, layer.visible and "" or "hidden" }
  end)
  sections[#sections + 1] = slices[1] and { "slices", slices }
  sections[#sections + 1] = layers[1] and { "layers", layers }
  local image = type(sheet.image) == "string" and "on " .. sheet.image or sheet.image and "with its own pictures"
  return "a sheet, " .. (image or "with no image file"), sections
end

---@param paths anim.SvgPaths
function DESCRIBE.svg(paths)
  local names = reader.shape_names(paths)
  local rows = numbered(paths, function(path, index)
    local cells = path_cells(path)
    table.insert(cells, 1, label(table.concat(names[index], ", ")))
    return cells
  end)
  return "an SVG drawing", { { "paths", rows } }
end

---@param scene anim.Scene
function DESCRIBE.scene(scene)
  local _, numerator, denominator = scene.clock:rate()
  local rate = ("%.0f/%.0f"):format(numerator, denominator):gsub("/1$", "")
  local length = scene.frames == math.huge and "with no end"
    or ("%s s, %s (0-%d)"):format(short(scene.duration), count(scene.frames, "frame"), scene.frames - 1)
  local sounds = numbered(scene.audio, function(sound)
    return { sound.file, "at " .. short(sound.at) .. " s", "volume " .. short(sound.volume) }
  end)
  local files = numbered(scene.files, function(name)
    return { name }
  end)
  return ("a scene, %dx%d at %s fps, %s"):format(scene.size[1], scene.size[2], rate, length),
    { { "audio", sounds }, { "files", files } }
end

---@param climb any
function DESCRIBE.climb(climb)
  return "a climb table",
    {
      {
        "gaps",
        numbered(climb:gaps(), function(gap)
          return { gap.zone, gap.move, gap.conditional and "only on a condition" or "" }
        end),
      },
    }
end

function DESCRIBE.path(path)
  return "a path: " .. table.concat(path_cells(path), ", ")
end
DESCRIBE.renpy = DESCRIBE.path

function DESCRIBE.routine()
  return "a dance routine"
end

---@param tempo anim.Tempo
function DESCRIBE.tempo(tempo)
  local sections = numbered(tempo:sections(), function(section)
    return { section.name, "from beat " .. short(section.from), "at " .. short(tempo:seconds(section.from)) .. " s" }
  end)
  local summary = ("a tempo map that starts at %s bpm, with %s beats in a bar"):format(
    short(tempo:bpm()),
    short(tempo:metre())
  )
  return summary, { { "sections", sections } }
end

function DESCRIBE.image(image)
  return ("an image, %dx%d"):format(image:size())
end

---@param text string UTF-8
---@return integer
local function width_of(text)
  return (select(2, text:gsub("[^\128-\191]", "")))
end

---@param rows string[][]
---@param lines string[] gets the rows, in columns
local function add_table(rows, lines)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      row[column] = console.clean(cell)
      widths[column] = math.min(math.max(widths[column] or 0, width_of(row[column])), WIDEST_COLUMN)
    end
  end
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      row[column] = cell .. (" "):rep(widths[column] - width_of(cell))
    end
    lines[#lines + 1] = "  " .. table.concat(row, "  "):match("^.*%S")
  end
end

---@param name string
---@return string
local function report(name)
  local unsupported = watch_unsupported(name)
  local kind, thing = reader.read(name)
  local summary, sections = DESCRIBE[kind](thing)
  local lines = { console.clean(name .. ": " .. summary) }
  for _, section in ipairs(sections or {}) do
    lines[#lines + 1] = ("\n%s: %d"):format(section[1], #section[2])
    add_table(section[2], lines)
  end
  lines[#lines + 1] = unsupported[1] and "\nwill not play: " .. #unsupported
  for _, sentence in ipairs(unsupported) do
    lines[#lines + 1] = "  " .. console.clean(sentence)
  end
  return table.concat(lines, "\n") .. "\n"
end

local inspect = {}

---@param given table<string, any>
function inspect.run(given)
  console.write((console.with_file(given.file, report, given.file)))
end

return inspect
