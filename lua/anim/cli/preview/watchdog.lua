-- Stops a scene's code that runs on and on. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local observers = require(root .. ".base.observers")
local watch = require(root .. ".cli.preview.watch")

local jit = rawget(_G, "jit")

local INSTRUCTIONS = 50000 -- between looks
local PATIENCE = 0.25 -- seconds before a save or a wish to quit is looked for
local LIMIT = 5 -- seconds for which the scene's code may run without returning

---The names of the chunks that are the scene's.
---@type table<string, boolean>
local sources = {}

-- Compiled code calls no hook, so the scene's own stays with the interpreter. The library's is compiled as ever.
function observers.compiled(chunk)
  sources[debug.getinfo(chunk, "S").source] = true
  jit.off(chunk, true)
end

local started, free = 0, 0
local verdict, message ---@type string?, string?

---@return boolean
local function scene_is_running()
  for level = 3, 200 do
    local info = debug.getinfo(level, "S")
    if not info or sources[info.source] then
      return info ~= nil
    end
  end
  return true
end

---Leaves the events for the main loop.
---@return boolean
local function wants_to_quit()
  local events, quits = {}, false
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    events[#events + 1] = { name, a, b, c, d, e, f }
    quits = quits or name == "quit" or name == "keypressed" and (a == "escape" or a == "q")
  end
  for _, event in ipairs(events) do
    love.event.push(event[1], event[2], event[3], event[4], event[5], event[6], event[7])
  end
  return quits
end

local next_look = 0

local function hook()
  local now = love.timer.getTime()
  if not verdict and now - started > PATIENCE then
    free = scene_is_running() and free or now
    if now - free > LIMIT then
      verdict = ("this has run for %d seconds without returning; is it an endless loop?"):format(LIMIT)
    elseif now >= next_look then
      next_look = now + 0.05
      -- LÖVE refuses to look at events while it draws on a canvas.
      verdict = (watch.changed() or not love.graphics.getCanvas() and wants_to_quit())
          and "it was still running here, and has been stopped"
        or nil
    end
    if verdict then
      debug.sethook(hook, "", 1)
    end
  end
  -- Only in the scene's own functions, and again at once if they catch it: the library has to tidy up.
  local info = verdict and debug.getinfo(2, "Sl")
  if info and sources[info.source] then
    message = message or ("%s:%d: %s"):format(info.source:sub(2), info.currentline, verdict)
    error(message, 0)
  end
end

---Calls a function as `pcall` does.
---@param fn function
---@param ... any
---@return boolean ok
---@return any result
return function(fn, ...)
  started, verdict, message = love.timer.getTime(), nil, nil
  free = started
  debug.sethook(hook, "", INSTRUCTIONS)
  local ok, result = pcall(fn, ...)
  debug.sethook()
  return ok, result
end
