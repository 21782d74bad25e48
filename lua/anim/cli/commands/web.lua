-- anim web. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local site = require(root .. ".cli.web.site") -- first, since it says what is not installed
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local disk = require(root .. ".cli.web.disk")
local file = require(root .. ".io.file")
local game = require(root .. ".cli.web.game")
local library = require(root .. ".cli.web.library")
local parts = require(root .. ".cli.web.parts")

local web = {}

---@param text string
---@return string html
local function escape(text)
  return (console.clean(text):gsub("[&<>\"']", function(sign)
    return ("&#%d;"):format(sign:byte())
  end))
end

---@param template string
---@param title string
---@param classes string which page.js and the style heed
---@return string html
local function fill(template, title, classes)
  return (
    template:gsub('<body class="">', ('<body class="%s">'):format(classes)):gsub("<title>.-</title>", function()
      return "<title>" .. escape(title) .. "</title>"
    end)
  )
end

---@param source string
---@return "folder"|"archive"|"scene"
local function kind_of(source)
  if disk.kind(source) == "directory" then
    return "folder"
  elseif file.read_path(source, "anim"):find("^PK[\3\5]") then
    return "archive"
  elseif not source:lower():find("%.lua$") then
    error(source .. ": expected a game's folder, a .love, or a scene's .lua", 0)
  elseif source:gsub("^.*/", "") == "main.lua" then
    error(source .. ": give the game's folder, and not its main.lua", 0)
  end
  return "scene"
end

---@param given table<string, any>
function web.run(given)
  local source, name = given.file, given.output
  local kind = kind_of(source)
  if name:lower():find("%.love$") or name:lower():find("%.html?$") then
    arguments.refuse("web", ("--output: expected a folder, or a name that ends in .zip, got '%s'"):format(name))
  end
  site.check(name, source)
  disk.in_scratch(nil, function(scratch)
    local contents ---@type anim.WebContents
    if kind == "scene" then
      contents = console.with_file(source, require(root .. ".cli.web.scene"), source, scratch)
    else
      local folder = kind == "folder" and source or game.unpack(source, scratch .. "/unpacked")
      contents = game.gather(folder, source, name)
    end
    local found = parts.find(contents.libraries, given.love_js)
    library.add(contents, found, scratch)
    disk.zip(contents.files, scratch .. "/game", scratch .. "/game.love")

    local title = given.title or disk.real(source):gsub("^.*/", ""):gsub("(.)%.[Ll]%a%a%a?$", "%1")
    local classes = (kind == "scene" and "scene " or "") .. (given.title and "titled" or "")
    found.files["game.love"] = scratch .. "/game.love"
    found.files["index.html"] =
      disk.put(scratch .. "/index.html", fill(file.read_path(found.files["index.html"], "anim"), title, classes))
    site.write(name, found.files, scratch)
  end)
end

return web
