-- Makes a game of a scene: the player, and the files that the scene reads as it is played through. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local anim = require(root .. ".init")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")
local disk = require(root .. ".cli.web.disk")
local file = require(root .. ".io.file")
local new_canvas = require(root .. ".backend.headless.canvas")
local normalize = require(root .. ".io.confined").normalize
local parts = require(root .. ".cli.web.parts")
local watch_text = require(root .. ".cli.text_findings")

local LONGEST = 600 -- seconds of a scene with no end
local MOST_WAYS = 200 -- through its choices

---@param name string of a file in the library
---@param found table<string, true> gains the files of the command that it requires, and those that they do
---@return table<string, true> found
local function find_modules(name, found)
  for module in file.read_path(parts.OWN .. "/" .. name, "anim"):gmatch('require%(root %.%. "%.(cli%.[%w_.]+)"') do
    local path = module:gsub("%.", "/") .. ".lua"
    if not found[path] then
      found[path] = true
      find_modules(path, found)
    end
  end
  return found
end

---Plays a scene as a player would who never dawdles.
---@param scene anim.Scene which is interactive
---@param way integer[] the options to take at its first choices; it gains those that are taken at the rest
---@param ways integer[][] gains the ways that branch off from this one
---@param canvas anim.Canvas
local function play(scene, way, ways, canvas)
  local count, visits, last_wait = 0, {}, 0
  for frame = 0, math.ceil(LONGEST * scene.fps) do
    local stage = scene:seek(frame)
    local waiting, _, options = stage:waiting()
    local is_running = stage.script and not stage.script:done()
    if waiting or frame % math.ceil(scene.fps) == 0 then
      scene:draw(canvas, frame)
    end
    if options then
      count = count + 1
      local menu = table.concat(options, "\n")
      visits[menu] = (visits[menu] or 0) + 1
      -- A menu that comes round again has its options taken in turn, so as to find the way out.
      local taken = way[count] or (visits[menu] - 1) % #options + 1
      for option = 1, way[count] and 0 or #options do
        if option ~= taken and #ways < MOST_WAYS then
          ways[#ways + 1] = check.copy(way)
          ways[#ways][count] = option
        end
      end
      way[count] = taken
      scene:press(taken)
    elseif waiting then
      scene:press()
    elseif not is_running and frame - last_wait >= scene.frames then
      break
    end
    last_wait = waiting and frame or last_wait
  end
end

---@param source string
---@param folder string
---@return string[] paths of all that it reads, some more than once
local function files_read(source, folder)
  local paths, canvas, ways = {}, new_canvas(8, 8), { {} }
  local function run(options, fn)
    local scene = anim.load_scene(source, options)
    fn(scene)
    for _, entry in ipairs(scene.audio) do
      paths[#paths + 1] = entry.file
    end
    for _, path in ipairs(scene.files) do
      paths[#paths + 1] = path
    end
    scene:close()
  end
  run({ folder = folder }, function(scene)
    for frame = 0, math.min(scene.frames, math.ceil(LONGEST * scene.fps)) - 1 do
      scene:draw(canvas, frame)
    end
  end)
  for _, way in ipairs(ways) do
    run({ folder = folder, interactive = true }, function(scene)
      play(scene, way, ways, canvas)
    end)
  end
  return paths
end

---@param source string
---@param scratch string
---@return anim.WebContents
return function(source, scratch)
  -- The dot tells a name that goes from the folder from an absolute one that happens to lie in it.
  local home = disk.real(source:match("^.*/") or ".")
  local folder, own_name = home .. "/./", source:gsub("^.*/", "")
  local before = {}
  for name in pairs(package.loaded) do
    before[name] = true
  end
  local paths, depth, text_findings = {}, 0, watch_text()
  for _, path in ipairs(files_read(folder .. own_name, folder)) do
    local name = normalize(path:sub(1, #folder) == folder and path:sub(#folder + 1) or path)
    paths[name], depth = disk.real(path), math.max(depth, select(2, name:gsub("%f[^/%z]%.%./", "")))
  end
  for name in pairs(package.loaded) do
    if not before[name] and not (name .. "."):find("^anim%.") and name ~= "dkjson" and name ~= "lxp" then
      error(("a page cannot have the module %s, since it is not in the scene's folder"):format(name), 0)
    end
  end

  for _, sentence in ipairs(text_findings()) do
    console.complain(console.clean(("%s: %s"):format(source, sentence)))
  end

  -- The scene lies deep enough for the names that climb out of its folder.
  local nest = "scene/" .. ("in/"):rep(depth)
  local player = parts.OWN .. "/cli/web/player/"
  local files = { ["conf.lua"] = player .. "conf.lua", ["main.lua"] = player .. "main.lua" }
  files["scene.txt"] = disk.put(scratch .. "/scene.txt", nest .. own_name)
  local outside = {}
  for name, path in pairs(paths) do
    files[normalize(nest .. name)] = path
    outside[#outside + 1] = not disk.within(path, home) and path or nil
  end
  if outside[1] then
    table.sort(outside)
    console.complain("the site also has these, which the scene reads:\n\t" .. table.concat(outside, "\n\t"))
  end
  return { files = files, libraries = {}, modules = find_modules("cli/web/player/main.lua", {}) }
end
