-- Puts anim's Lua into a game, as one archive that is compressed as a whole, which a zip cannot be. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local check = require(root .. ".base.check")
local disk = require(root .. ".cli.web.disk")
local file = require(root .. ".io.file")
local strip = require(root .. ".cli.web.strip")

local NOT_IN_A_PAGE = check.keys("bin", "cli", "types", "backend/headless", "native/windows.lua")

-- Stands for a public module until the archive is mounted over it.
local STUB = [[
local files = love.filesystem
local folder, name = %q, %q
assert(files.mount(files.newFileData(folder .. "/library.7z"), folder), "anim: cannot open its library.7z")
assert(files.mount(files.newFileData(folder .. "/library.pak"), folder), "anim: cannot open its library.pak")
return files.load(folder .. "/" .. name)(...)
]]

local library = {}

---@param found anim.WebParts
---@param extra table<string, true> the names of more files, which are not otherwise in a page
---@return table<string, string> paths by name
local function list_sources(found, extra)
  local sources = { ["dkjson.lua"] = found.dkjson }
  local function walk(prefix)
    for _, entry in ipairs(disk.list(found.library .. "/" .. prefix)) do
      local name = prefix .. entry
      local path = found.library .. "/" .. name
      local kind = not (NOT_IN_A_PAGE[name] or entry:find("^%.")) and disk.kind(path)
      if kind == "directory" then
        walk(name .. "/")
      elseif kind and name:find("%.lua$") then
        sources[name] = path
      end
    end
  end
  walk("")
  for name in pairs(extra) do
    sources[name] = found.library .. "/" .. name
  end
  return sources
end

---@param value integer
---@return string bytes
local function little_endian(value)
  return string.char(value % 256, math.floor(value / 2 ^ 8) % 256, math.floor(value / 2 ^ 16) % 256, 0)
end

---LÖVE would unpack all of a 7z for each file that it reads there. So that holds one file: a Quake PAK, which is
---the plainest archive that LÖVE mounts.
---@param sources table<string, string>
---@return string bytes
local function pak(sources)
  local HEAD, NAME = 12, 56 -- bytes
  local names, bodies, entries, at = {}, {}, {}, HEAD
  for name in pairs(sources) do
    names[#names + 1] = #name < NAME and name or error(name .. ": the name is too long for anim's archive", 0)
  end
  table.sort(names)
  for i, name in ipairs(names) do
    bodies[i] = strip(file.read_path(sources[name], "anim"))
    entries[i] = name .. ("\0"):rep(NAME - #name) .. little_endian(at) .. little_endian(#bodies[i])
    at = at + #bodies[i]
  end
  local directory = table.concat(entries)
  return "PACK" .. little_endian(at) .. little_endian(#directory) .. table.concat(bodies) .. directory
end

---It goes wherever the game had it, or else into `anim`.
---@param contents anim.WebContents
---@param found anim.WebParts
---@param scratch string
function library.add(contents, found, scratch)
  local sources = list_sources(found, contents.modules or {})
  disk.put(scratch .. "/library.pak", pak(sources))
  local status, log = disk.run({ "7zr", "a", "-m0=LZMA:pb=0:fb=273", "-mtm=off", "library.7z", "library.pak" }, scratch)
  if status ~= 0 then
    error("cannot pack the library: " .. log, 0)
  end
  local places = contents.libraries[1] and contents.libraries or { { name = "anim" } }
  for index, place in ipairs(places) do
    local function add(entry, path)
      local name = place.name .. "/" .. entry
      if contents.files[name] or contents.files[place.name] and contents.files[place.name] ~= true then
        error(("the game's own files are in the way of %s"):format(name), 0)
      end
      contents.files[name] = path
    end
    add("library.7z", scratch .. "/library.7z")
    for name in pairs(sources) do
      if not name:find("/") then
        add(name, disk.put(("%s/stubs/%d/%s"):format(scratch, index, name), STUB:format(place.name, name)))
      end
    end
  end
end

return library
