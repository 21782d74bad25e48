-- Writes a site, as a folder or a zip: whole or not at all, and over nothing but an earlier site. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local output = require(root .. ".cli.export.output")
local check = require(root .. ".base.check")
local disk = require(root .. ".cli.web.disk")
local system = require(root .. ".cli.system")

local process, uv = system.need_process(), system.need_luv()

local MARK = "anim-simd128.wasm" -- the first by name, and so the first in a zip
local NAME_AT = 31 -- in a zip's first header

local site = {}

---The files that come from anim's web module.
site.PAGE = { MARK, "anim.js", "anim.wasm", "boot.lua", "index.html", "licenses.txt", "mends.js", "page.js" }

local OURS = check.keys("game.love", "love.js", "love.wasm", "love.js-license.txt")
for _, name in ipairs(site.PAGE) do
  OURS[name] = true
end

---@param name string
---@return boolean
local function is_zip(name)
  return name:lower():find("%.zip$") ~= nil
end

---@param name string
---@return boolean whether it is a folder or a zip that this has written
function site.is_site(name)
  local handle = is_zip(name) and disk.kind(name) == "file" and io.open(name, "rb")
  if not handle then
    return disk.kind(name .. "/" .. MARK) == "file" and disk.kind(name .. "/game.love") == "file"
  end
  local head = handle:read(NAME_AT + #MARK - 1) or ""
  handle:close()
  return head:sub(1, 2) == "PK" and head:sub(NAME_AT) == MARK
end

---@param name string
local function check_place(name)
  local kind = disk.kind(name)
  if not kind then
    return uv.fs_lstat(name) and output.fail(name, "it is a link that leads nowhere")
  elseif is_zip(name) then
    return kind == "file" and site.is_site(name) or output.fail(name, "it exists, and is not a zip from `anim web`")
  elseif kind ~= "directory" then
    output.fail(name, "it is a file; give a folder, or a name that ends in .zip")
  end
  local is_site = site.is_site(name)
  for _, entry in ipairs(disk.list(name)) do
    local is_ours = is_site and OURS[entry] and disk.kind(name .. "/" .. entry) ~= "directory"
    if not is_ours and entry:sub(1, #disk.SCRATCH) ~= disk.SCRATCH then
      output.fail(name, ("it holds other files, such as %s; give a new or empty folder"):format(entry))
    end
  end
end

---Raises if the site must not go there.
---@param name string
---@param source string the game or the scene
function site.check(name, source)
  -- Otherwise the name would come to mean something else once its folders had been made.
  local climb = name:match("^(.*/%.%.?)/*$") or name:match("^(.*/%.%.)/")
  if climb and not disk.kind(climb) then
    output.fail(name, "it goes through a folder that does not exist")
  elseif disk.kind(name) and disk.within(disk.real(source), disk.real(name)) then
    output.fail(name, "the site would replace its own source; give another name")
  end
  check_place(name)
end

---Puts the files into a folder, where the site appears in a moment with no signals.
---@param name string
---@param files table<string, string>
local function write_folder(name, files)
  local exists = disk.kind(name) ~= nil
  -- A folder that is there stays, since it may be the current one, or a server's.
  disk.in_scratch(exists and name or name:match("^(.*/)[^/]+/*$") or ".", function(scratch)
    for entry, path in pairs(files) do
      local copy = disk.put(scratch .. "/site/" .. entry, "")
      local mode = uv.fs_stat(copy).mode
      disk.must(name .. "/" .. entry, uv.fs_copyfile(path, copy))
      uv.fs_chmod(copy, mode) -- as the umask has it, and not as its source has
    end
    process.hold(true)
    local moved, problem = true, nil
    for _, entry in ipairs(exists and disk.list(scratch .. "/site") or { "" }) do
      if moved then
        moved, problem = uv.fs_rename(scratch .. "/site/" .. entry, name .. "/" .. entry)
      end
    end
    process.hold(false)
    disk.must(name, moved, problem)
  end)
end

---@param name string
---@param files table<string, string> each one's path, by its name in the site
---@param scratch string
function site.write(name, files, scratch)
  check_place(name)
  output.make_folders((name:gsub("/+$", "")))
  if not is_zip(name) then
    return write_folder(name, files)
  end
  disk.zip(files, scratch .. "/site", scratch .. "/site.zip")
  output.replace(name, function(path)
    local copied, problem = uv.fs_copyfile(scratch .. "/site.zip", path)
    return copied, problem and system.cause(problem)
  end)
end

return site
