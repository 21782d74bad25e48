-- Loads and renames files on Windows by their names in UTF-8, as LÖVE gives them. Lua's own calls take
-- the system's code page, and so would miss the save folder of a user called José. Private.
local found, ffi = pcall(require, "ffi")

local windows = {}
if not found then
  return windows
end

-- Under names of our own, since the game may declare these with other types.
ffi.cdef([[
  int anim_widen(uint32_t, uint32_t, const char *, int, uint16_t *, int) __asm__("MultiByteToWideChar");
  int anim_move_file(const uint16_t *, const uint16_t *, uint32_t) __asm__("MoveFileExW");
  void *anim_load_library(const uint16_t *) __asm__("LoadLibraryW");
  uint32_t anim_last_error(void) __asm__("GetLastError");
]])
local C = ffi.C
local widen, move_file, load_library, last_error =
  C.anim_widen, C.anim_move_file, C.anim_load_library, C.anim_last_error

local UTF8, REPLACE_EXISTING = 65001, 1

---@param path string
---@return any units of UTF-16, and a zero
local function wide(path)
  local units = ffi.new("uint16_t[?]", #path + 1)
  widen(UTF8, 0, (path:gsub("/", "\\")), #path, units, #path)
  return units
end

---@param from string
---@param to string is replaced, unless it is in use
---@return boolean? ok
---@return string? problem
function windows.rename(from, to)
  if move_file(wide(from), wide(to), REPLACE_EXISTING) == 0 then
    return nil, ("Windows error %d"):format(last_error())
  end
  return true
end

---@param path string
---@param entry string
---@return function? open
---@return string? problem
function windows.loadlib(path, entry)
  -- A library that is loaded already is found by its last name alone.
  local loaded = path:find("[\128-\255]") and load_library(wide(path)) ~= nil
  return package.loadlib(loaded and path:match("[^/\\]*$") or path, entry)
end

return windows
