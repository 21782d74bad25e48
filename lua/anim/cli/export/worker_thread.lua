-- What a worker does in its own thread. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local auto_scene = require(root .. ".cli.auto_scene.init")
local console = require(root .. ".cli.console")
local core = require(root .. ".native.core")
local inputs = require(root .. ".cli.export.inputs")
local new_painter = require(root .. ".cli.export.painter")
local system = require(root .. ".cli.system")

local uv = system.need_luv()

-- A message starts with a letter for its kind, and the size of the rest in 15 digits.
local thread_side = { FRAME = "F", INPUT = "I", FAILURE = "E", HEADER_SIZE = 16 }

---@param task anim.WorkerTask
---@param pipe integer
function thread_side.run(task, pipe)
  local function send(kind, bytes)
    assert(uv.fs_write(pipe, { ("%s%15d"):format(kind, #bytes), bytes }))
  end
  local ok, problem = pcall(function()
    system.raise_jit_limits()
    core.threads(1) -- the other cores have workers too
    inputs.watch()
    local scene = console.with_file(task.source, auto_scene.load, task.source, task.options)
    local paint = new_painter(scene, task.source, task.encoding)
    for frame = task.first, task.last, task.stride do
      local bytes = paint(frame)
      for _, name in ipairs(inputs.take_new()) do
        send(thread_side.INPUT, name)
      end
      send(thread_side.FRAME, bytes)
    end
  end)
  if not ok then
    pcall(send, thread_side.FAILURE, tostring(problem))
  end
end

return thread_side
