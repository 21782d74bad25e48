-- The one way in which a file is replaced: it is written under another name, and moved into place when whole.
-- It lies in this layer because the loader needs it before there is a core. Private.

---@class anim.Disk
---@field rename fun(from: string, to: string): any, string? replaces `to`
---@field remove fun(name: string)

---@param name string
---@param write fun(temp_file: string): any, string? gives whether it worked and why not, or raises
---@param disk anim.Disk
---@return any ok
---@return string? problem
return function(name, write, disk)
  -- A fresh table's address keeps threads apart, and the processor time keeps processes apart.
  local moment = os and os.clock and os.clock() or 0
  local temp_file = ("%s.%s%.0f.part"):format(name, tostring({}):sub(-8), moment * 1e6 % 1e6)
  local returned, ok, problem = pcall(write, temp_file)
  if returned and ok then
    ok, problem = disk.rename(temp_file, name)
  end
  if not (returned and ok) then
    disk.remove(temp_file)
  end
  if not returned then
    error(ok, 0)
  end
  return ok, problem
end
