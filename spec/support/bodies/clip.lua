-- Clips for the specs, from plain lists.
local anim = require "anim"
local clip = require "anim.rig.clip"

-- Each channel is { joint, part, interpolation, times, values }, with a list for each value.
return function(skeleton, channels)
  local list = {}
  for i, channel in ipairs(channels) do
    local values = {}
    for _, value in ipairs(channel[5]) do
      for _, number in ipairs(value) do
        values[#values + 1] = number
      end
    end
    list[i] = {
      joint = channel[1],
      part = channel[2],
      interpolation = channel[3],
      times = anim.buffer(channel[4]),
      values = anim.buffer(values),
    }
  end
  return (clip.new("test", skeleton, "take", list))
end
