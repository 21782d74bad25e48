-- anim.flipbook: checks the two tracks, and hands them to the core.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")

local flipbook = {}

local KEYS = check.keys("geometry", "texture")
local TRACK_KEYS = check.keys("frames", "fps", "durations", "mode")
local MODES = check.keys("loop", "once", "pingpong")

---@param data? anim.FlipbookTrack
---@param call string
---@param place string
---@return table? track as the core takes it
local function read_track(data, call, place)
  if data == nil then
    return nil
  end
  check.options(data, TRACK_KEYS, call, place)
  call = call .. ": " .. place
  local mode, count = data.mode, data.frames
  if mode ~= nil and not MODES[mode] then
    check.fail(call, "unknown mode %s%s", check.describe(mode), check.hint(mode, check.names(MODES)))
  end
  if data.durations ~= nil then
    local listed = #check.type(data.durations, "table", call, "durations")
    if data.fps ~= nil then
      check.fail(call, "give fps or durations, not both")
    elseif listed == 0 then
      check.fail(call, "durations: there are none")
    elseif count ~= nil and count ~= listed then
      check.fail(call, "frames is %s, but there are %d durations", check.describe(count), listed)
    end
    count = listed
  end
  return {
    count = check.integer(count, 1, core.most_frames, call, "frames"),
    fps = data.fps,
    durations = data.durations,
    pingpong = mode == "pingpong",
    passes = mode == "once" and 1 or 0,
  }
end

---@param tracks { geometry: anim.FlipbookTrack?, texture: anim.FlipbookTrack? }
---@return anim.Flipbook
function flipbook.new(tracks)
  local call = "anim.flipbook"
  check.options(check.type(tracks, "table", call, "argument 1"), KEYS, call)
  local geometry = read_track(tracks.geometry, call, "geometry")
  return (core.flipbook(call, geometry, read_track(tracks.texture, call, "texture")))
end

---@param call string
---@param track table with the fields of anim_flipbook_track, and an `order` that counts from 1
---@return anim.Flipbook
function flipbook.of_texture(call, track)
  return (core.flipbook(call, nil, track))
end

return flipbook
