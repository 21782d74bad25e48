-- Chooses the files of a game that go into a site, which anyone can read. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local console = require(root .. ".cli.console")
local disk = require(root .. ".cli.web.disk")
local site = require(root .. ".cli.web.site")
local uv = require(root .. ".cli.system").need_luv()

local BINARIES = { so = true, dll = true, dylib = true, exe = true }

---@class anim.WebContents
---@field files table<string, string|true> by its name in the game, each file's real path, or true for a folder
---@field libraries { name: string, path: string }[] the game's copies of anim, whose files are not among those
---@field modules? table<string, true> the files of the command that the game needs

local game = {}

---@param archive string
---@param folder string a new one
---@return string folder
function game.unpack(archive, folder)
  -- In another locale, unzip would mangle names that are not ASCII. It takes signs in its archive's name as a pattern.
  local link = folder .. ".zip"
  disk.must(archive, uv.fs_symlink(disk.real(archive), link))
  local status, log = disk.run({ "env", "LC_ALL=C.UTF-8", "unzip", "-qq", "-o", "-P", "", link, "-d", folder })
  if status ~= 0 and status ~= 1 then -- 1 is a warning, as of backslashes
    local cause = status == 127 and "this needs the program unzip" or "it is damaged, or has a password"
    error(("%s: cannot unpack it: %s\n\t%s"):format(archive, cause, (log:gsub("[^%s%[]*/unpacked", ""))), 0)
  end
  disk.run({ "chmod", "-R", "u+rwX", folder })
  return folder
end

---@param path string
---@return boolean whether it is the folder of anim, of any version
local function is_library(path)
  local function has(name)
    return disk.kind(path .. "/" .. name) == "file"
  end
  return has("init.lua") and has("figure.lua") and (has("native/loader.lua") or has("loader.lua"))
end

---@param entry string
---@param path string real
---@param top string the game's real folder
---@return string? why it is left out, which is empty if that goes without saying
local function why_left_out(entry, path, top)
  local inside, kind = disk.within(path, top), disk.kind(path)
  if entry:find("^%.") or entry == "node_modules" or entry == "__MACOSX" or site.is_site(path) then
    return ""
  elseif not inside then
    return "it is a link that leads out of the game"
  elseif ("/" .. inside):find("/%.") then
    return "it is a link to a hidden file"
  elseif kind == "file" and BINARIES[entry:lower():match("%.(%a+)$")] then
    return "a page cannot load native code"
  elseif kind ~= "file" and kind ~= "directory" then
    return "it is not a file"
  end
end

---@param folder string
---@param source string the game, as the user named it
---@param destination string the site, which may lie in the game
---@return anim.WebContents
function game.gather(folder, source, destination)
  local top, contents = disk.real(folder), { files = {}, libraries = {} }
  if disk.kind(top .. "/main.lua") ~= "file" then
    error(source .. ": it is not a LÖVE game, since it has no main.lua at its top", 0)
  end
  local open = { [uv.fs_realpath(destination) or ""] = true }
  local function walk(parent, prefix)
    open[parent] = true
    for _, entry in ipairs(disk.list(parent)) do
      local name, path = prefix .. entry, uv.fs_realpath(parent .. "/" .. entry)
      local why = not path and (entry:find("^%.") and "" or "it is a link that leads nowhere")
        or why_left_out(entry, path, top)
      if path and why ~= "" and is_library(path) then
        contents.libraries[#contents.libraries + 1] = { name = name, path = path }
      elseif why or open[path] then
        if why and why ~= "" then
          console.complain(("%s is left out: %s"):format(name, why))
        end
      elseif disk.kind(path) == "directory" then
        contents.files[name] = true
        walk(path, name .. "/")
      else
        contents.files[name] = path
      end
    end
    open[parent] = nil
  end
  walk(top, "")
  if not contents.files["main.lua"] then
    error(source .. ": the game cannot run without its main.lua", 0)
  end
  return contents
end

return game
