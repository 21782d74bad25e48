-- Loads the library's C modules, under whatever name the library was required. Private.
local root = (...):match("^(.*)%.native%.[^.]*$")

local WINDOWS = package.config:sub(1, 1) == "\\"
local SUFFIX = WINDOWS and ".dll" or ".so"
local jit = rawget(_G, "jit")
-- The name that love.system.getOS gives. LÖVE has it here before conf.lua runs, and also without that module.
local GAME_OS = type(rawget(_G, "love")) == "table" and rawget(_G, "love")._os
local ON_A_PHONE = GAME_OS == "Android" or GAME_OS == "iOS" -- which LuaJIT takes for Linux and macOS
-- The folder in bin/ that `make dist` fills for this system and CPU. Its binaries are LuaJIT's.
local PLATFORM = jit and not ON_A_PHONE and ("%s-%s"):format(jit.os == "OSX" and "macos" or jit.os:lower(), jit.arch)

local loader = {}

---@return table? filesystem LÖVE's
local function game_files()
  local love = rawget(_G, "love")
  return type(love) == "table" and love.filesystem or nil
end

---The names that a module may have in the library's folder. One built by hand comes first.
---@param name string
---@return string[]
local function own_files(name)
  -- Stripped bytecode does not know its file.
  local source = debug and debug.getinfo and debug.getinfo(1, "S").source or ""
  local folder = source:match("^@(.*[/\\])native[/\\]") or root:gsub("%.", "/") .. "/"
  return { folder .. name .. SUFFIX, PLATFORM and ("%sbin/%s/anim_%s%s"):format(folder, PLATFORM, name, SUFFIX) or nil }
end

---@param path string
---@return boolean
local function on_disk(path)
  local handle = io and io.open and io.open(path, "rb") or nil
  return handle ~= nil and handle:close() ~= nil
end

---Finds a module's entry point. In LÖVE the game's files come first, wherever it was started from.
---@param name string
---@param reasons string[] gets a line for each place that failed
---@return function? open
local function search(name, reasons)
  local game = game_files()
  local system = game and WINDOWS and require(root .. ".native.windows") or {}
  local function try(path)
    -- Windows would look for a missing relative name beside the program too, and might find another version.
    if WINDOWS and not game and not on_disk(path) then
      reasons[#reasons + 1] = path .. ": no such file"
      return nil
    end
    local open, reason = (system.loadlib or package.loadlib)(path, "luaopen_anim_" .. name)
    if not open then
      reason = tostring(reason):gsub("%s+$", "")
      reasons[#reasons + 1] = reason:find(path, 1, true) and reason or path .. ": " .. reason
    end
    return open
  end
  local function try_in_game(file)
    local source = game and game.getInfo(file) and game.getRealDirectory(file)
    local open = source and try(source .. "/" .. file)
    if open or not source or on_disk(source .. "/" .. file) then
      return open
    end
    local copy, problem = require(root .. ".native.unpack")(game, file, system.rename or os and os.rename)
    reasons[#reasons + 1] = problem
    return copy and try(copy)
  end
  local function first(attempt, files)
    for _, file in ipairs(files) do
      local open = attempt(file)
      if open then
        return open
      end
    end
  end

  -- require would look for an entry point named after the subfolder, which the binary lacks.
  local along_cpath, relative = {}, root:gsub("%.", "/") .. "/" .. name
  for template in (root == "anim" and "" or package.cpath):gmatch("[^;]*%?[^;]*") do
    along_cpath[#along_cpath + 1] = template:gsub("%?", function()
      return relative
    end)
  end
  local own = own_files(name)
  return first(try_in_game, own) or first(try, own) or first(try, along_cpath)
end

---@return string runtime such as "LuaJIT 2.1.0 on Linux, x64"
local function describe_runtime()
  if jit then
    return ("%s on %s, %s"):format(jit.version, jit.os, jit.arch)
  elseif WINDOWS then
    return ("%s on Windows, %s"):format(
      _VERSION,
      os and os.getenv and os.getenv("PROCESSOR_ARCHITECTURE") or "an unknown CPU"
    )
  end
  local started, pipe = pcall(io and io.popen, "uname -sm 2>/dev/null")
  local machine = started and pipe and pipe:read("*l")
  if started and pipe then
    pipe:close()
  end
  return ("%s on %s"):format(_VERSION, machine and machine:gsub(" ", ", ") or "an unknown system")
end

---@param name string such as "core", for the module that exports luaopen_anim_core
---@return table? module
---@return string? places each one that was tried, and why it failed, on lines of their own
function loader.find(name)
  local module, reasons = "anim." .. name, {}
  local open = package.loadlib and not package.preload[module] and search(name, reasons)
  if open then
    return open()
  end
  local loaded, result = pcall(require, module)
  if loaded then
    return result
  elseif tostring(result):find("ANIM_SIMD", 1, true) then
    error(result, 0)
  end
  reasons[#reasons + 1] = tostring(result):gsub("\n\tno file '[^\n]*%.lua'", "")
  return nil, "\n\t" .. table.concat(reasons, "\n\t")
end

---Likewise, but raises if there is none.
---@param name string
---@return table
function loader.load(name)
  local module, places = loader.find(name)
  if module then
    return module
  elseif GAME_OS == "Web" then
    error("anim: this page lacks anim's WebAssembly module. Make the site with `anim web GAME -o SITE`.", 0)
  elseif ON_A_PHONE then
    local message = "anim: it has no ready-made core for %s. Link the core into your build of LÖVE, as"
      .. " docs/platforms.md shows, or play the game in the phone's browser with `anim web`."
    error(message:format(GAME_OS), 0)
  end
  local message = "anim: cannot load anim.%s for %s. Build it with `make`, and put its folder on package.cpath.%s"
  error(message:format(name, describe_runtime(), places), 0)
end

return loader
