-- Loads the library's C modules, under whatever name the library was required. Private.
local root = (...):match("^(.*)%.[^.]*$")

local loader = {}

---The files that may hold a module: beside this one, then along package.cpath.
---@param name string
---@return string[]
local function candidates(name)
  local files = {}
  local folder = debug and debug.getinfo(1, "S").source:match("^@(.*[/\\])")
  if folder then
    files[1] = folder .. name .. (package.config:sub(1, 1) == "\\" and ".dll" or ".so")
  end
  -- In LÖVE that folder is inside the game, wherever the game was started from.
  local love = rawget(_G, "love")
  local game = files[1] and type(love) == "table" and love.filesystem and love.filesystem.getRealDirectory(files[1])
  if game then
    table.insert(files, 1, game .. "/" .. files[1])
  end
  if root ~= "anim" then
    local relative = root:gsub("%.", "/") .. "/" .. name
    for template in package.cpath:gmatch("[^;]*%?[^;]*") do
      files[#files + 1] = template:gsub("%?", function()
        return relative
      end)
    end
  end
  return files
end

---@param name string such as "core", for the module that exports luaopen_anim_core
---@return table
function loader.load(name)
  local module, reasons = "anim." .. name, {}
  if not package.preload[module] then
    -- require would look for an entry point named after the subfolder, which the binary lacks.
    for _, file in ipairs(candidates(name)) do
      local open, reason = package.loadlib(file, "luaopen_anim_" .. name)
      if open then
        return open()
      end
      reasons[#reasons + 1] = reason
    end
  end
  local loaded, result = pcall(require, module)
  if loaded then
    return result
  elseif tostring(result):find("ANIM_SIMD", 1, true) then
    error(result, 0)
  end
  local jit = rawget(_G, "jit")
  local runtime = jit and ("%s on %s, %s"):format(jit.version, jit.os, jit.arch) or _VERSION
  reasons[#reasons + 1] = tostring(result):gsub("\n\tno file '[^\n]*%.lua'", "")
  error(
    ("anim: cannot load %s for %s. Build it with `make`, and put its folder on package.cpath.\n\t%s"):format(
      module,
      runtime,
      table.concat(reasons, "\n\t")
    ),
    0
  )
end

return loader
