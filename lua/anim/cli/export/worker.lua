-- A thread that draws every nth frame. It has a Lua state and a copy of the scene of its own, and sends each frame
-- through a pipe, which also keeps it from running far ahead. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local thread_side = require(root .. ".cli.export.worker_thread")
local inputs = require(root .. ".cli.export.inputs")
local system = require(root .. ".cli.system")
local to_source = require(root .. ".cli.to_source")

local uv = system.need_luv()

local PIECE = 65536 -- bytes that a pipe holds

---@class anim.WorkerTask
---@field source string
---@field options anim.AutoSceneOptions
---@field encoding anim.FrameEncoding
---@field first integer
---@field last integer
---@field stride integer

---@class anim.Worker
---@field package _thread any
---@field package _pipe integer
local Worker = {}
Worker.__index = Worker

---@param pipe integer
---@param size integer
---@return string
local function read(pipe, size)
  local pieces = {}
  while size > 0 do
    local piece = uv.fs_read(pipe, math.min(size, PIECE))
    if not piece or piece == "" then
      error("a thread stopped before it had drawn its frames; try --jobs 1", 0)
    end
    pieces[#pieces + 1], size = piece, size - #piece
  end
  return table.concat(pieces)
end

---Waits for its next frame, and raises the error that it met instead, if any.
---@return string bytes
function Worker:next_frame()
  while true do
    local header = read(self._pipe, thread_side.HEADER_SIZE)
    local kind, bytes = header:sub(1, 1), read(self._pipe, tonumber(header:sub(2)) --[[@as integer]])
    if kind == thread_side.FRAME then
      return bytes
    elseif kind == thread_side.FAILURE then
      error(bytes, 0)
    end
    inputs.add(bytes)
  end
end

---It ends when it next tries to send.
function Worker:close()
  uv.fs_close(self._pipe)
  self._thread:join()
end

local worker = {}

---luv copies this function into the new state, without its upvalues.
---@param source string of the settings
---@param pipe integer
local function thread_main(source, pipe)
  pipe = math.floor(pipe)
  local ok, problem = pcall(function()
    local settings = assert((rawget(_G, "loadstring") or load)("return " .. source))()
    package.path, package.cpath = settings.path, settings.cpath
    rawset(_G, "arg", settings.arg)
    require(settings.root .. ".native.old_luajit")()
    require(settings.root .. ".cli.export.worker_thread").run(settings.task, pipe)
  end)
  require("luv").fs_close(pipe)
  assert(ok, problem)
end

---@param task anim.WorkerTask
---@return anim.Worker? worker nil if the system has no thread or pipe to spare
function worker.start(task)
  local settings = { root = root, path = package.path, cpath = package.cpath, arg = rawget(_G, "arg"), task = task }
  local ends = uv.pipe()
  local thread = ends and uv.new_thread(thread_main, to_source(settings), ends.write)
  if ends and not thread then
    uv.fs_close(ends.read)
    uv.fs_close(ends.write)
  end
  return thread and setmetatable({ _thread = thread, _pipe = ends.read }, Worker)
end

return worker
