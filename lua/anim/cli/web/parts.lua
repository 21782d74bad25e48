-- Finds anim's web module, the Lua that goes with it, and love.js. A checkout builds what it lacks. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local console = require(root .. ".cli.console")
local disk = require(root .. ".cli.web.disk")
local site = require(root .. ".cli.web.site")

-- The bridge in src/web knows the insides of this one build.
local LOVEJS = "love.js 11.4.1"
local HASHES = {
  { "love.js", "12db012a5cf4e0661f9eaf154c4c10c3cba7a7db31e6a36856028bbaf5f942f0" },
  { "love.wasm", "ecc9e098bb8af918d20fbe3f26d23495c5184ff6b5d203d2e4b27bf17a771d6f" },
}

---@class anim.WebParts
---@field files table<string, string> the path of each of the site's files, by its name
---@field library string the folder of the Lua that goes with the module
---@field dkjson string

local parts = {}

---The folder of the library that is running.
parts.OWN = disk.real(debug.getinfo(1, "S").source:match("^@(.*)/cli/web/[^/]*$"))

local TOP = parts.OWN:match("^(.*)/lua/anim$")
local CHECKOUT = TOP and disk.kind(TOP .. "/mk/web.mk") and TOP

---@param target string
---@param name string of what it makes in the build's web folder
---@return string path
local function build(target, name)
  local folder = os.getenv("ANIM_BUILD") or "build"
  -- The flags of a make that has called the command are not for this one.
  if not disk.run_attached({ "env", "MAKEFLAGS=", "make", "-s", "-C", CHECKOUT, "BUILD=" .. folder, target }) then
    error(("`make %s` failed in %s"):format(target, CHECKOUT), 0)
  end
  return ("%s%s/web/%s"):format(folder:find("^/") and "" or CHECKOUT .. "/", folder, name)
end

---@param folder string
---@return string? module the folder in it that holds the web module
local function module_of(folder)
  return disk.kind(folder .. "/bin/web/anim.wasm") and folder .. "/bin/web" or nil
end

---@param given? string
---@return string folder with love.js and love.wasm
---@return string? license
local function find_lovejs(given)
  local package = given or CHECKOUT and build("web-lovejs", "love.js") or parts.OWN .. "/bin/love.js"
  local folder = disk.kind(package .. "/src/compat") and package .. "/src/compat" or package
  local advice = "Run `npm install love.js@11.4.1`, and add --love-js node_modules/love.js."
  for _, pair in ipairs(HASHES) do
    local path = folder .. "/" .. pair[1]
    if disk.kind(path) ~= "file" then
      error(
        ("%s\n\t%s"):format(given and given .. ": it has no " .. pair[1] or "this copy of anim has no love.js", advice),
        0
      )
    elseif not select(2, disk.run({ "sha256sum", disk.real(path) })):find("^\\?" .. pair[2]) then
      error(
        ("%s: this is not %s without threads, the only one that anim works in\n\t%s"):format(path, LOVEJS, advice),
        0
      )
    end
  end
  return folder, disk.kind(package .. "/LICENSE") and package .. "/LICENSE" or nil
end

---A game's drop-in folder comes first, so that the page runs the version that the game was made with.
---@param libraries { name: string, path: string }[] those in the game
---@param lovejs? string
---@return anim.WebParts
function parts.find(libraries, lovejs)
  if CHECKOUT then
    build("web-tools", "")
  end
  local library = parts.OWN
  for i = #libraries, 1, -1 do
    library = module_of(libraries[i].path) and libraries[i].path or library
  end
  local folder, license = nil, nil
  if lovejs then -- so that a wrong one costs no build
    folder, license = find_lovejs(lovejs)
  end
  local module = module_of(library) or CHECKOUT and build("web-module", "module")
  if not module then
    error(
      "this copy of anim has no web module\n\tPut the drop-in folder in the game, or use the command in a checkout,"
        .. " or run `make web` there before `make install`.",
      0
    )
  elseif not folder then
    folder, license = find_lovejs()
  end
  for _, copy in ipairs(libraries) do
    if copy.path ~= library and not module_of(copy.path) then
      console.complain(copy.name .. " has no web module, so the site gets the anim in " .. library)
    end
  end
  local files = { ["love.js-license.txt"] = license and disk.real(license) }
  for _, name in ipairs(site.PAGE) do
    files[name] = disk.real(module .. "/" .. name)
  end
  for _, pair in ipairs(HASHES) do
    files[pair[1]] = disk.real(folder .. "/" .. pair[1])
  end
  local dkjson = disk.kind(library .. "/dkjson.lua") and library .. "/dkjson.lua" or module .. "/dkjson.lua"
  return { files = files, library = library, dkjson = dkjson }
end

return parts
