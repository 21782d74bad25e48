-- The command's grammar. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local anim = require(root .. ".init")
local getmetatable = require(root .. ".native.getmetatable")

local LARGEST_SIDE, LAST_FRAME, MOST_JOBS, MOST_CELLS = 16384, 10000000, 64, 32

local arguments = {}

---@param text string
---@return number? value which is finite
local function to_number(text)
  local value = text:find("^[-+]?[%d.]+[eE]?[-+]?%d*$") and tonumber(text)
  return value and math.abs(value) < math.huge and value or nil
end

---@param text string
---@return [integer, integer]?
local function to_size(text)
  local width, height = text:match("^(%d+)[xX](%d+)$")
  width, height = tonumber(width or "") or 0, tonumber(height or "") or 0
  return math.min(width, height) >= 1 and math.max(width, height) <= LARGEST_SIDE and { width, height } or nil
end

---@param text string
---@return [integer, integer]?
local function to_grid(text)
  local grid = to_size(text)
  return grid and math.max(grid[1], grid[2]) <= MOST_CELLS and grid or nil
end

---@param text string
---@return integer?
local function to_jobs(text)
  local count = text:find("^%d+$") and tonumber(text) or 0
  return count >= 1 and count <= MOST_JOBS and math.floor(count) or nil
end

---@param text string
---@return number|string?
local function to_rate(text)
  local rate = to_number(text) or text
  return pcall(anim.clock, rate) and rate or nil
end

---@param text string
---@return { first: integer, last: integer? }?
local function to_range(text)
  local from, to = (text:find("^%d+$") and text .. "-" .. text or text):match("^(%d+)%-(%d*)$")
  local first, last = tonumber(from or ""), tonumber(to or "")
  return first and first <= (last or first) and (last or first) <= LAST_FRAME and { first = first, last = last } or nil
end

---@param text string
---@return number?
local function to_seconds(text)
  local seconds = to_number(text)
  return seconds and seconds > 0 and seconds or nil
end

---@param text string
---@return string?
local function to_name(text)
  return text ~= "" and text or nil
end

---@param text string
---@return string?
local function to_backend(text)
  return (text == "cpu" or text == "opencl") and text or nil
end

---@alias anim.CliValue [string, fun(text: string): any, string] its name in the help, its reader, and what that wants

---@type table<string, anim.CliValue>
local VALUES = {
  file = { "FILE", to_name, "a file's name" },
  name = { "NAME", to_name, "a name" },
  number = { "N", to_number, "a number" },
  seconds = { "SECONDS", to_seconds, "a number of seconds above 0" },
  size = { "WxH", to_size, "a size such as 640x360, with sides from 1 to 16384" },
  grid = { "CxR", to_grid, "columns and rows such as 4x3, each from 1 to 32" },
  jobs = { "N", to_jobs, "a whole number from 1 to 64" },
  label = { "LABEL", to_name, "a label" },
  rate = { "RATE", to_rate, "a rate such as 30, 29.97 or 30000/1001" },
  range = { "A-B", to_range, "frames from 0, in order, such as 0-59, 60- or 12" },
  backend = { "NAME", to_backend, "cpu or opencl" },
}

local SCENE_OPTIONS = {
  { "--fps", "rate", "Frames a second, such as 30, 29.97 or 30000/1001." },
  { "--size", "size", "The picture's size in pixels. The scene is scaled to fit." },
  { "--dance", "name", "For a model: a built-in routine, or a routine file." },
  { "--song", "file", "For a model or a routine: a recording to dance to, in a music video." },
  { "--tempo", "file", "The song's tempo map, as Lua or MIDI, in place of the beat that is found." },
  { "--clip", "name", "For a model: the clip to play." },
  { "--tag", "name", "For a sheet: the tag to play." },
  { "--id", "name", "For an SVG: the path to follow." },
  { "--duration", "seconds", "The length, in place of the scene's own." },
}
local SCENE_FILE = "A scene, model, SVG, sheet, routine, path or climb table."

local COMMANDS = {
  {
    "render",
    "Make a GIF, PNG frames, an MP4, a WebM or subtitles.",
    file = SCENE_FILE,
    output = "A name that ends in .gif, .png (out/%04d.png for frames), .mp4, .webm or .vtt.",
    options = {
      { "--frames", "range", "Only these frames, from 0 and with both ends: 0-59, 60- or 12." },
      { "--from", "label", "Start at this label." },
      { "--to", "label", "Stop just before this label." },
      { "--contact-sheet", "grid", "Put evenly spaced frames in one PNG, in these columns and rows." },
      { "--jobs", "jobs", "How many threads draw frames; by default one a core, if that is quicker." },
    },
    takes_scene = true,
  },
  { "preview", "Play a file in a window, and reload it on each save.", file = SCENE_FILE, takes_scene = true },
  {
    "path",
    "Print paths as Lua source.",
    file = "An SVG file, or Ren'Py tuples.",
    options = {
      { "--id", "name", "Only the SVG's shape with this id, label or number." },
      { "--fit", "size", "Scale the SVG's page into this size." },
    },
  },
  { "beat", "Print a song's tempo map as Lua source.", file = "A recording of steady tempo, or a MIDI file." },
  { "inspect", "List what is in a file.", file = SCENE_FILE },
  { "check", "Validate scenes and data files.", file = "Scenes and data files.", several = true },
  {
    "bake",
    "Write a dance or a clip into a model, or as BVH.",
    file = "A glTF, VRM or BVH model.",
    output = "A name that ends in .glb, .vrm or .bvh.",
    options = {
      { "--dance", "name", "A built-in routine, or a routine file." },
      { "--clip", "name", "One of the model's clips, or a file whose first clip is retargeted." },
      { "--duration", "seconds", "The length; by default one cycle." },
      { "--fps", "rate", "Keys a second (30)." },
      { "--name", "name", "The new clip's name; by default the dance's or the clip's." },
    },
  },
  {
    "web",
    "Make a web site that plays a LÖVE game or a scene.",
    file = "A game's folder, a .love, or a scene.",
    output = "The site's folder, or a name that ends in .zip.",
    options = {
      { "--title", "name", "The page's title; by default the game's own, or else the file's name." },
      { "--love-js", "file", "The folder of npm's love.js 11.4.1, in place of anim's copy." },
    },
  },
  {
    "glare",
    "Add glare to an image.",
    file = "A PNG or a JPEG.",
    output = "The PNG to write.",
    options = {
      { "--strength", "number", "Levels of light from one bright pixel (8)." },
      { "--radius", "number", "How far a ray reaches, in pixels (32)." },
      { "--spread", "number", "The width of a ray, in pixels (4)." },
      { "--threshold", "number", "A bright pixel has R + G + B above this (600)." },
      { "--min-alpha", "number", "A bright pixel has alpha above this (250)." },
      { "--falloff", "number", "Light would reach zero at this many radii (3)." },
      { "--backend", "backend", "cpu or opencl (cpu)." },
    },
  },
}

local Mistake = {}

---Ends the command for a mistake in its words.
---@param command? string
---@param message string
function arguments.refuse(command, message)
  local advice = ("Try 'anim %s--help'."):format(command and command .. " " or "")
  error(setmetatable({ text = message .. "\n\t" .. advice }, Mistake))
end

---@param problem any
---@return string? text if `refuse` raised it
function arguments.mistake(problem)
  return getmetatable(problem) == Mistake and problem.text or nil
end

---@param parser table argparse's, for the program or for one command
---@param answer fun(text: string)
local function add_help(parser, answer)
  parser:add_help(false):help_max_width(100):usage_max_width(100)
  parser:flag("-h --help", "Show this help."):action(function()
    answer(parser:get_help())
  end)
end

---@param answer fun(text: string) ends the parse, with the help or the version
---@return table parser
---@return table<string, string> long_names of the options that take a value, by each of their names
local function build(answer)
  local found, argparse = pcall(require, "argparse")
  if not found then
    error("this needs argparse: the rock argparse, or Debian's lua-argparse", 0)
  end
  local parser, long_names = argparse("anim", "Render, preview and check animations."), {}
  parser:command_target("command"):epilog("'anim COMMAND --help' lists a command's options.")
  add_help(parser, answer)
  parser:flag("--version", "Show the version."):action(function()
    answer("anim " .. anim.info().version)
  end)

  local function add_option(command, names, kind, help)
    local long, value = names:match("%S+$"), VALUES[kind]
    for name in names:gmatch("%S+") do
      long_names[name] = long
    end
    return command:option(names, help):argname(value[1]):convert(function(text)
      return value[2](text), ("%s: expected %s, got '%s'"):format(long, value[3], text)
    end)
  end

  for _, entry in ipairs(COMMANDS) do
    local command = parser:command(entry[1], entry[2])
    add_help(command, answer)
    command:argument(entry.several and "files" or "file", entry.file):argname("FILE"):args(entry.several and "+" or 1)
    if entry.output then
      add_option(command, "-o --output", "file", entry.output):count(1)
    end
    for _, list in ipairs({ entry.options or {}, entry.takes_scene and SCENE_OPTIONS or {} }) do
      for _, option in ipairs(list) do
        add_option(command, option[1], option[2], option[3])
      end
    end
  end
  return parser, long_names
end

---argparse takes every word with a leading dash for an option. But an option's value is the next
---word, whatever it is; and no option ends like a file's name.
---@param words string[]
---@param long_names table<string, string>
---@return string[]
local function mark_dashed_names(words, long_names)
  local marked, index, plain = {}, 1, false
  while words[index] do
    local word = words[index]
    plain = plain or word == "--"
    if not plain and long_names[word] and words[index + 1] then
      index = index + 1
      word = long_names[word] .. "=" .. words[index]
    elseif not plain and word:find("^%-.*%.%w+$") and not word:find("^%-%-[%w-]+=") then
      local handle = io.open(word, "rb")
      word = (handle and handle:close() or not long_names[word:sub(1, 2)]) and "./" .. word or word
    end
    marked[#marked + 1], index = word, index + 1
  end
  return marked
end

---@param words string[]
---@return table<string, any> given the `command` and each option; or else just an `answer`, to print
function arguments.parse(words)
  local answer
  local parser, long_names = build(function(text)
    answer = text
    error("answered")
  end)
  local ran, ok, given = pcall(parser.pparse, parser, mark_dashed_names(words, long_names))
  if answer then
    return { answer = answer }
  elseif not ran then
    error(ok, 0)
  elseif not ok then
    local command
    for _, entry in ipairs(COMMANDS) do
      command = entry[1] == words[1] and entry[1] or command
    end
    arguments.refuse(command, (given:gsub("\nDid you", "\n\tDid you")))
  end
  return given
end

---The library also takes a backslash for the end of a folder, which it is only on Windows.
---@param name string
---@return string? folder nil where the library is right
function arguments.folder_of(name)
  return package.config:sub(1, 1) == "/" and name:find("\\[^/]*$") and (name:match("^.*/") or "") or nil
end

---The options that were given, of those that pick or shape a scene.
---@param given table<string, any>
---@return table<string, any>
function arguments.scene_options(given)
  local options = { folder = arguments.folder_of(given.file) }
  for _, option in ipairs(SCENE_OPTIONS) do
    local key = option[1]:sub(3)
    options[key] = given[key]
  end
  return options
end

return arguments
