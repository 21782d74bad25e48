-- What the automatic scenes share: their colours, sizes, layout and errors. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")

local show = {
  PAPER = { 0.13, 0.13, 0.21 },
  FLOOR = { 0.27, 0.27, 0.39 },
  INK = { 0.88, 0.88, 0.96 },
  HUES = { { 1, 0.62, 0.36 }, { 0.3, 0.82, 0.78 }, { 0.74, 0.66, 1 }, { 1, 0.84, 0.4 }, { 1, 0.5, 0.62 } },
}

---@param name string the file at fault
---@param format string
---@param ... any
function show.fail(name, format, ...)
  error(name .. ": " .. format:format(...), 0)
end

---Raises that a file has nothing of that name, and lists what it has.
---@param name string
---@param what string such as "clip"
---@param wanted any
---@param names string[]
function show.unknown(name, what, wanted, names)
  local listed = table.concat(names, ", ", 1, math.min(#names, 50)) .. (#names > 50 and ", ..." or "")
  local rest = #names > 0 and "; there are: " .. listed or ""
  show.fail(name, "there is no %s %s%s%s", what, check.describe(wanted), check.hint(wanted, names), rest)
end

---Calls a function that does not know which file its data came from, and names the file in any error.
---@param name string
---@param fn function
---@param ... any
---@return any
function show.from(name, fn, ...)
  local ok, result = pcall(fn, ...)
  if not ok then
    show.fail(name, "%s", console.cause(result))
  end
  return result
end

---The size to lay a scene out in: the shape that was asked for, with about the area of the usual one.
---@param request anim.AutoSceneRequest
---@param width integer
---@param height integer
---@return integer width
---@return integer height
function show.size(request, width, height)
  local size = request.options.size
  if not size then
    return width, height
  end
  local scale = math.sqrt(width * height / (size[1] * size[2]))
  local function side(pixels)
    return math.max(16, math.min(math.floor(pixels * scale + 0.5), 16384))
  end
  return side(size[1]), side(size[2])
end

---Rounds a loop to whole frames, so that the last leads into the first.
---@param request anim.AutoSceneRequest
---@param period number seconds
---@return number duration
---@return number rate at which the loop then has to play
function show.whole_frames(request, period)
  if request.options.duration or period <= 0 then
    return request.options.duration or 0, 1
  end
  local duration = math.max(1, math.floor(period * request.fps + 0.5)) / request.fps
  return duration, period / duration
end

---@param rate number
---@return fun(stage: anim.Stage) script which has a stage play at that rate
function show.at_rate(rate)
  return function(stage)
    stage.group:speed(rate)
  end
end

---The grid in which `count` things of one shape come out largest.
---@param count integer
---@param width number of the picture
---@param height number
---@param aspect number a thing's width over its height
---@return integer columns
---@return number cell_width
---@return number cell_height
function show.grid(count, width, height, aspect)
  local best, best_size = 1, 0
  for columns = 1, count do
    local size = math.min(width / columns / aspect, height / math.ceil(count / columns))
    if size > best_size then
      best, best_size = columns, size
    end
  end
  local rows = math.ceil(count / best)
  local columns = math.ceil(count / rows)
  return columns, width / columns, height / rows
end

---@param text string
---@param x number its middle
---@param y number its top
---@param room number the width that it may take
---@return table actor
function show.label(text, x, y, room)
  text = console.clean(text:sub(1, 200))
  local size = math.min(14, 1.6 * room / math.max(#text, 1))
  return { text = text, x = x, y = y, size = size, align = "center", color = show.INK, layer = 3 }
end

---@class anim.AutoSceneBox
---@field low number[]
---@field high number[]
local Box = {}
Box.__index = Box

---@param x number
---@param y number
---@param z? number
---@return anim.AutoSceneBox self
function Box:add(x, y, z)
  for axis, value in ipairs({ x, y, z or 0 }) do
    if value - value == 0 then
      self.low[axis], self.high[axis] = math.min(self.low[axis], value), math.max(self.high[axis], value)
    end
  end
  return self
end

---@param axis integer
---@return number
function Box:span(axis)
  return math.max(0, self.high[axis] - self.low[axis])
end

---@param axis integer
---@return number
function Box:middle(axis)
  return self.high[axis] >= self.low[axis] and (self.low[axis] + self.high[axis]) / 2 or 0
end

---@return number side its longest, or 1 if it is a point
function Box:longest()
  local side = math.max(self:span(1), self:span(2), self:span(3))
  return side > 0 and side or 1
end

---@param width number
---@param height number
---@return number scale at which its first two sides just fit
function Box:fit(width, height)
  local share = math.max(self:span(1) / width, self:span(2) / height)
  return share > 0 and 1 / share or 1
end

---@return anim.AutoSceneBox empty
function show.box()
  local huge = math.huge
  return setmetatable({ low = { huge, huge, huge }, high = { -huge, -huge, -huge } }, Box)
end

return show
