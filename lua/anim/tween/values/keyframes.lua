-- Keyframes: a number that goes from its start value through a list of others. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local values = require(root .. ".tween.values.init")

local smooth_at = core.tween_smooth

local OPTIONS = check.keys("times", "smooth")

---@param given any
---@param count integer
---@param call string
---@param place string
---@return number[] times from 0, which is that of the start value
local function read_times(given, count, call, place)
  local times = { [0] = 0 }
  if given ~= nil and #check.list(given, call, place) ~= count then
    check.fail(call, "%s: expected %d, one for each key, got %d", place, count, #given)
  end
  for i = 1, count do
    local here = ("%s[%d]"):format(place, i)
    times[i] = given and check.number(given[i], call, here) or i / count
    if times[i] < times[i - 1] or times[i] > 1 then
      check.expected(
        given[i],
        call,
        here,
        ("a share of the seconds, from %s to 1"):format(check.describe(times[i - 1]))
      )
    end
  end
  return times
end

---@param times number[]
---@param t number
---@return integer leg the key that ends the leg which `t` is in; the first or the last, if it is in none
local function leg_at(times, t)
  local low, high = 1, #times
  while low < high do
    local middle = math.floor((low + high) / 2)
    if times[middle] <= t then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---@param keys number[] from 0
---@param times number[]
---@param manner anim.Manner
---@return anim.Curve curve with the easing on each leg
local function legs(keys, times, manner)
  return function(_, t)
    local leg = leg_at(times, t)
    local share = t >= times[leg] and 1 or (t - times[leg - 1]) / (times[leg] - times[leg - 1])
    return values.blend(keys[leg - 1], keys[leg], values.ease(manner, share))
  end
end

---@param keys number[] from 0
---@param times number[]
---@return anim.Curve curve with the easing over the whole, since one on each leg would stop at each key
local function spline(keys, times)
  local slopes, last = {}, #keys
  for i = 0, last do
    local before, after = math.max(i, 1), math.min(i + 1, last) -- at an end, its one leg twice
    slopes[i] = core.tween_slope(
      keys[before] - keys[before - 1],
      times[before] - times[before - 1],
      keys[after] - keys[after - 1],
      times[after] - times[after - 1]
    )
  end
  return function(eased)
    local leg = leg_at(times, eased)
    local run = times[leg] - times[leg - 1]
    if eased == 1 or eased >= times[leg] and (run == 0 or times[leg] < 1) then
      return keys[leg]
    end
    local share = run > 0 and (eased - times[leg - 1]) / run or 0
    return smooth_at(keys[leg - 1], keys[leg], slopes[leg - 1] * run, slopes[leg] * run, share)
  end
end

---@param list table the keys, with `times` and `smooth`
---@param call string
---@param place string
---@return anim.Value
return function(list, call, place)
  local options, given = check.copy(list), {}
  for i, key in ipairs(list) do
    given[i], options[i] = check.number(key, call, ("%s, key %d"):format(place, i)), nil
  end
  check.options(options, OPTIONS, call, place .. ", keyframes")
  if not given[1] then
    check.fail(call, "%s: expected a number, or a list of keyframes, and the list is empty", place)
  end
  local times = read_times(options.times, #given, call, place .. ", times")
  local smooth = check.flag(options.smooth, false, call, place .. ", smooth")

  local function begin(from, manner, field)
    local keys, turn = { [0] = from }, manner.turns and manner.turns[field]
    for i, key in ipairs(given) do
      keys[i] = manner.relative and from + key or key
    end
    for i = turn and #keys - 1 or -1, 0, -1 do
      keys[i] = core.tween_unwind(keys[i], keys[i + 1], turn)
    end
    return smooth and spline(keys, times) or legs(keys, times, manner)
  end
  return { begin = begin, numeric = true, reads = true }
end
