-- Runs another program, with no shell, and feeds its input. It does not outlive the command. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local system = require(root .. ".cli.system")

local process, uv = system.need_process(), system.need_luv()

local KEPT_BYTES = 1024 -- from each end of what it prints

---@class anim.CliChild
---@field status? integer once it has ended
---@field signal? integer that ended it, or 0
---@field log string the start and the end of what it printed
---@field package _id integer
---@field package _input any
---@field package _open integer how many of its outputs have yet to end
local Child = {}
Child.__index = Child

---@param bytes string
---@return boolean whether it took them all
function Child:feed(bytes)
  local taken
  local queued = self._input:write(bytes, function(problem)
    taken = not problem
  end)
  while queued and taken == nil do
    uv.run("once")
  end
  return taken == true
end

---Ends its input, and waits for it to end.
function Child:finish()
  if not self._input:is_closing() then
    self._input:close()
  end
  while self._open > 0 or not self.status do
    uv.run("once")
  end
end

---Ends it at once, if it still runs.
function Child:kill()
  if not self.status then
    uv.kill(-self._id, "sigkill")
    self:finish()
  end
end

---@param self anim.CliChild
---@param descriptor integer the reading end of a pipe
---@param take fun(bytes: string)
local function listen(self, descriptor, take)
  local pipe = uv.new_pipe()
  pipe:open(descriptor)
  self._open = self._open + 1
  pipe:read_start(function(_, bytes)
    if bytes then
      take(bytes)
    else
      self._open = self._open - 1
      pipe:close()
    end
  end)
end

---@param words string[] the program and its arguments
---@param output? string[] gains the pieces of its standard output, which otherwise go to its log
---@param folder? string to run it in
---@return anim.CliChild? child
---@return string? cause
---@return boolean? missing whether there is no such program
return function(words, output, folder)
  local self = setmetatable({ log = "", _input = uv.new_pipe(), _open = 0 }, Child)
  local ends, arguments = assert(uv.pipe()), {}
  local out = output and assert(uv.pipe()) or ends
  for i = 2, #words do
    arguments[i - 1] = words[i]
  end
  -- A process group of its own lets a wrapper script be ended along with what it runs.
  local options = { args = arguments, stdio = { self._input, out.write, ends.write }, detached = true, cwd = folder }
  process.hold(true)
  local handle, id, code = uv.spawn(words[1], options, function(status, signal)
    self.status, self.signal = status, signal
    process.kill_at_exit(nil)
  end)
  process.kill_at_exit(handle and id)
  process.hold(false)
  uv.fs_close(ends.write)
  if output then
    uv.fs_close(out.write)
    listen(self, out.read, function(bytes)
      output[#output + 1] = bytes
    end)
  end
  if not handle then
    return nil, system.cause(id), code == "ENOENT"
  end
  self._id = id
  listen(self, ends.read, function(text)
    local log = self.log .. text
    self.log = #log > 2 * KEPT_BYTES and log:sub(1, KEPT_BYTES) .. log:sub(-KEPT_BYTES) or log
  end)
  return self
end
