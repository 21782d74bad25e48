-- What the keys do in the previewer. Private.

local SLOWER = { [1] = 0.5, [0.5] = 0.25, [0.25] = 0.1, [0.1] = 1 }
local NUDGE = 0.01 -- seconds
local ZOOM = 2 ^ 0.5

---@param direction 1|-1
---@return fun(preview: anim.Preview, playback: anim.Playback)
local function step(direction)
  return function(_, playback)
    local far = playback.scene and love.keyboard.isDown("lshift", "rshift")
    playback:step(direction * (far and math.ceil(playback.scene.fps) or 1))
  end
end

---@param direction 1|-1
---@return fun(preview: anim.Preview, playback: anim.Playback)
local function to_label(direction)
  return function(_, playback)
    local nearest
    for _, label in ipairs(playback.labels) do
      local distance = (playback:frame_from(label.time) - playback:frame()) * direction
      nearest = distance > 0 and math.min(nearest or distance, distance) or nearest
    end
    playback:go(playback:frame() + (nearest or 0) * direction)
  end
end

---@param factor number
---@return fun(preview: anim.Preview)
local function zoom(factor)
  return function(preview)
    preview.view:zoom_by(factor)
  end
end

---@param field string
---@return fun(preview: anim.Preview)
local function switch(field)
  return function(preview)
    preview[field] = not preview[field]
  end
end

---@param factor number
---@return fun(preview: anim.Preview)
local function scale_beats(factor)
  return function(preview)
    preview:start_click(function(click)
      click:adjust(factor, 0)
    end)
  end
end

---@param direction 1|-1
---@return fun(preview: anim.Preview)
local function shift_beats(direction)
  return function(preview)
    preview:start_click(function(click)
      click:adjust(1, direction * (love.keyboard.isDown("lshift", "rshift") and 30 / click.tempo:bpm() or NUDGE))
    end)
  end
end

local function quit()
  love.event.quit()
end

---@type table<string, fun(preview: anim.Preview, playback: anim.Playback)> those that act again while they are held
local REPEATING = { left = step(-1), right = step(1), [","] = step(-1), ["."] = step(1) }
REPEATING.j, REPEATING.k = shift_beats(-1), shift_beats(1)
for key, factor in pairs({ ["="] = ZOOM, ["+"] = ZOOM, ["kp+"] = ZOOM, ["-"] = 1 / ZOOM, ["kp-"] = 1 / ZOOM }) do
  REPEATING[key] = zoom(factor)
end

---@type table<string, fun(preview: anim.Preview, playback: anim.Playback)>
-- stylua: ignore
local KEYS = {
  space = function(_, playback) playback:toggle() end,
  home = function(_, playback) playback:go(0) end,
  ["end"] = function(preview, playback) playback.playing = false playback:go(preview.bar.span) end,
  up = to_label(-1),
  down = to_label(1),
  l = function(_, playback) playback.looping = not playback.looping end,
  x = function(preview) preview:set_loop(nil, nil, true) end,
  s = function(_, playback) playback.speed = SLOWER[playback.speed] end,
  f = function(preview) preview.view:reset() end,
  g = function(_, playback) playback:swap_player() end,
  ["return"] = function(_, playback) playback:press() end,
  p = switch("shows_paths"),
  m = switch("has_sound"),
  n = scale_beats(0.5),
  d = scale_beats(2),
  h = switch("shows_help"),
  r = function(_, playback) playback:reload() end,
  q = quit,
  escape = quit,
}

for option = 1, 9 do
  KEYS[tostring(option)] = function(_, playback)
    playback:press(option)
  end
end

function KEYS.i(preview, playback)
  local frame, _, last = playback:frame(), playback:loop_frames()
  preview:set_loop(frame, last and last >= frame and last or preview.bar.span, true)
end

function KEYS.o(preview, playback)
  local frame, first = playback:frame(), playback:loop_frames()
  preview:set_loop(first and first <= frame and first or 0, frame, true)
end

function KEYS.c(preview)
  if preview.click.on then
    preview.click.on = false
  else
    preview:start_click()
  end
end

function KEYS.z(preview)
  if love.keyboard.isDown("lctrl", "rctrl", "lgui", "rgui") then
    preview:undo()
  end
end

---@param preview anim.Preview
---@param key string
---@param repeated boolean
return function(preview, key, repeated)
  local act = REPEATING[key] or not repeated and KEYS[key]
  if act and (act == quit or not preview.drag) then
    act(preview, preview.playback)
  end
end
