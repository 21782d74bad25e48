-- Gives a render's frames in order. It draws the first ones itself, and hands the rest to a thread on each core if
-- drawing is what the render waits for. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local core = require(root .. ".native.core")
local new_painter = require(root .. ".cli.export.painter")
local new_progress = require(root .. ".cli.export.progress")
local uv = require(root .. ".cli.system").need_luv()
local worker = require(root .. ".cli.export.worker")

local TRIAL = 0.25 -- seconds of drawing by which to judge the rest
local LEAST_SHARE = 0.4 -- of the time that goes to drawing; below it, the encoder has use for the other cores
local LEAST_LEFT = 1 -- seconds of drawing

---@return number seconds
local function now()
  return uv.hrtime() / 1e9
end

---@param workers anim.Worker[] is left empty
local function close_all(workers)
  while workers[1] do
    table.remove(workers):close()
  end
end

---Starts all the workers, or none.
---@param workers anim.Worker[] to fill
---@param job anim.CliJob
---@param encoding anim.FrameEncoding
---@param first integer frame
---@param count integer
local function start_all(workers, job, encoding, first, count)
  for i = 1, count do
    local task = { source = job.source, options = job.options, encoding = encoding }
    task.first, task.last, task.stride = first + i - 1, job.last, count
    workers[i] = worker.start(task)
    if not workers[i] then
      return close_all(workers)
    end
  end
end

---@param job anim.CliJob
---@return fun(encoding: anim.FrameEncoding): fun(): integer?, string frames to call once
---@return fun() close
return function(job)
  local workers, show = {}, new_progress(job.last - job.first + 1)

  local function frames(encoding)
    local paint, frame = new_painter(job.scene, job.source, encoding), job.first - 1
    local threads, shared_from = job.threads or core.threads(), nil
    local started, first_cost, drawing = now(), 0, 0

    -- Each thread would pay again what the first frame cost: loading its files, and running the scene that far.
    local function is_worth_sharing()
      local left = drawing / (frame - job.first - 1) * (job.last - frame + 1)
      local share = drawing / (now() - started - first_cost)
      return drawing > TRIAL and share > LEAST_SHARE and left > LEAST_LEFT + 2 * first_cost
    end

    return function()
      frame = frame + 1
      if frame > job.first then
        show(frame - job.first)
      end
      if frame > job.last then
        return nil
      elseif not shared_from and threads > 1 and (job.threads or is_worth_sharing()) then
        shared_from = frame
        start_all(workers, job, encoding, frame, math.min(threads, job.last - frame + 1))
      end
      if workers[1] then
        return frame, workers[(frame - shared_from) % #workers + 1]:next_frame()
      end
      local before = now()
      local bytes = paint(frame)
      if frame == job.first then
        first_cost = now() - before
      else
        drawing = drawing + now() - before
      end
      return frame, bytes
    end
  end

  return frames, function()
    close_all(workers)
    show(nil)
  end
end
