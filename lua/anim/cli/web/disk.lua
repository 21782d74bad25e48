-- Folders, archives and the programs that make them, for `anim web`. Private.
local root = (...):match("^(.*)%.cli%.web%.[^.]*$")
local output = require(root .. ".cli.export.output")
local file = require(root .. ".io.file")
local start_child = require(root .. ".cli.export.child")
local system = require(root .. ".cli.system")

local uv = system.need_luv()

local PACKAGES = { ["7zr"] = "p7zip", sha256sum = "coreutils" }

local disk = { SCRATCH = ".anim-web-" }

---@generic T
---@param name string
---@param result T? of a call to luv
---@param problem? string
---@return T
function disk.must(name, result, problem)
  return result or error(("%s: %s"):format(name, system.cause(problem or "")), 0)
end

---@param name string
---@return string? kind such as "file" or "directory", of what any links lead to
function disk.kind(name)
  return (uv.fs_stat(name) or {}).type
end

---@param name string
---@return string path from the root, with no links
function disk.real(name)
  return disk.must(name, uv.fs_realpath(name))
end

---@param path string
---@param folder string both real
---@return string? rest of the path, if it is the folder or lies in it
function disk.within(path, folder)
  folder = folder:gsub("/?$", "/", 1)
  return (path .. "/"):sub(1, #folder) == folder and path:sub(#folder + 1) or nil
end

---@param folder string
---@return string[] names in order
function disk.list(folder)
  local names = {}
  for name in uv.fs_scandir_next, disk.must(folder, uv.fs_scandir(folder)) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---@param name string
---@param bytes string
---@return string name
function disk.put(name, bytes)
  output.make_folders(name)
  local ok, problem = file.put(name, bytes)
  return ok and name or error(problem, 0)
end

---@param words string[] a program and its arguments
---@param folder? string to run it in
---@return integer status
---@return string log
function disk.run(words, folder)
  local child, cause, missing = start_child(words, nil, folder)
  if not child then
    error(
      missing and ("this needs the program %s, from the package %s"):format(words[1], PACKAGES[words[1]] or words[1])
        or words[1] .. ": " .. cause,
      0
    )
  end
  child:finish()
  return child.signal == 0 and child.status or -1, (child.log:match("^%s*(.-)%s*$"):gsub("%s*\n%s*", "\n\t"))
end

---Runs a program to its end, on the command's own terminal.
---@param words string[]
---@param input? any a pipe, which it is to read
---@return fun(): boolean wait which gives whether it worked
local function start_attached(words, input)
  local worked
  local options = { args = {}, stdio = { input or 0, 2, 2 }, detached = input ~= nil }
  for i = 2, #words do
    options.args[i - 1] = words[i]
  end
  disk.must(
    words[1],
    uv.spawn(words[1], options, function(status, signal)
      worked = status == 0 and signal == 0
    end)
  )
  return function()
    while worked == nil do
      uv.run("once")
    end
    return worked
  end
end

---Runs a program that may have to ask the user for a password.
---@param words string[]
---@return boolean worked
function disk.run_attached(words)
  return start_attached(words)()
end

---Calls a function with a new folder. A program that outlives the command removes it, so a signal leaves nothing.
---@param parent? string by default the system's
---@param fn fun(folder: string)
function disk.in_scratch(parent, fn)
  parent = parent or uv.os_tmpdir()
  local folder = disk.real(disk.must(parent, uv.fs_mkdtemp(("%s/%sXXXXXX"):format(parent, disk.SCRATCH))))
  local pipe = uv.new_pipe()
  local wait = start_attached({ "sh", "-c", 'read -r _; chmod -R u+rwX "$0"; rm -rf "$0"', folder }, pipe)
  local ok, problem = pcall(fn, folder)
  pipe:close()
  wait()
  if not ok then
    error(problem, 0)
  end
end

---@param files table<string, string|true> by its name in the archive, each file's real path, or true for a folder
---@param tree string a new folder in which to lay them out
---@param archive string its path from the root
function disk.zip(files, tree, archive)
  for name, path in pairs(files) do
    output.make_folders(("%s/%s%s"):format(tree, name, path == true and "/" or ""))
    if path ~= true then
      disk.must(name, uv.fs_symlink(path, tree .. "/" .. name))
    end
  end
  local words = { "zip", "-q", "-r", "-X", "-nw", "-9", archive }
  for _, name in ipairs(disk.list(tree)) do
    words[#words + 1] = "./" .. name
  end
  local status, log = disk.run(words, tree)
  if status ~= 0 then
    error("cannot pack the files: " .. log, 0)
  end
end

return disk
