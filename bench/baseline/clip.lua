-- Sampling a clip and making its matrices in plain Lua: flat arrays, no garbage, one search for all
-- joints, which starts at the last key used. Each joint has a rotation and a position in each key.
local acos, sin, floor = math.acos, math.sin, math.floor

---@param parents integer[] 0 for a root; parents come first
---@param times number[]
---@param keys number[] x, y, z, qx, qy, qz, qw for each joint of each key
---@return fun(seconds: number): number[] sample gives 16 numbers a joint, from index 17
return function(parents, times, keys)
  local count, last, key = #parents, #times, 1
  local out = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
  for i = 17, (count + 1) * 16 do
    out[i] = i % 16 == 0 and 1 or 0
  end

  local function search(seconds)
    if key < last - 1 and seconds >= times[key + 1] then
      key = key + 1
    end
    if seconds < times[key] or seconds > times[key + 1] then
      local high = last
      key = 1
      while high - key > 1 do
        local middle = floor((key + high) / 2)
        if times[middle] <= seconds then
          key = middle
        else
          high = middle
        end
      end
    end
    return key
  end

  return function(seconds)
    local k = search(seconds)
    local t = (seconds - times[k]) / (times[k + 1] - times[k])
    local rest, a, b = 1 - t, (k - 1) * count * 7, k * count * 7
    for joint = 1, count do
      local px, py = keys[a + 1] * rest + keys[b + 1] * t, keys[a + 2] * rest + keys[b + 2] * t
      local pz = keys[a + 3] * rest + keys[b + 3] * t
      local ax, ay, az, aw = keys[a + 4], keys[a + 5], keys[a + 6], keys[a + 7]
      local bx, by, bz, bw = keys[b + 4], keys[b + 5], keys[b + 6], keys[b + 7]
      local dot, from, to, sign = ax * bx + ay * by + az * bz + aw * bw, rest, t, 1
      if dot < 0 then
        dot, sign = -dot, -1
      end
      if dot < 0.999999 then
        local angle = acos(dot)
        local scale = 1 / sin(angle)
        from, to = sin(rest * angle) * scale, sin(t * angle) * scale
      end
      to = to * sign
      local x, y, z, w = ax * from + bx * to, ay * from + by * to, az * from + bz * to, aw * from + bw * to
      local x2, y2, z2 = x + x, y + y, z + z
      local xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x2, y * y2, z * z2, x * y2, x * z2, y * z2, w * x2, w * y2, w * z2
      local m1, m2, m3 = 1 - yy - zz, xy + wz, xz - wy
      local m4, m5, m6 = xy - wz, 1 - xx - zz, yz + wx
      local m7, m8, m9 = xz + wy, yz - wx, 1 - xx - yy
      local p, o = parents[joint] * 16, joint * 16
      local i, j, l = out[p + 1], out[p + 5], out[p + 9]
      out[o + 1], out[o + 5] = i * m1 + j * m2 + l * m3, i * m4 + j * m5 + l * m6
      out[o + 9], out[o + 13] = i * m7 + j * m8 + l * m9, i * px + j * py + l * pz + out[p + 13]
      i, j, l = out[p + 2], out[p + 6], out[p + 10]
      out[o + 2], out[o + 6] = i * m1 + j * m2 + l * m3, i * m4 + j * m5 + l * m6
      out[o + 10], out[o + 14] = i * m7 + j * m8 + l * m9, i * px + j * py + l * pz + out[p + 14]
      i, j, l = out[p + 3], out[p + 7], out[p + 11]
      out[o + 3], out[o + 7] = i * m1 + j * m2 + l * m3, i * m4 + j * m5 + l * m6
      out[o + 11], out[o + 15] = i * m7 + j * m8 + l * m9, i * px + j * py + l * pz + out[p + 15]
      a, b = a + 7, b + 7
    end
    return out
  end
end
