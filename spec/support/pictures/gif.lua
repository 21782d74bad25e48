-- A GIF reader written from the GIF89a specification, to check the writer against.

local function unpack_lzw(data, least_bits)
  local clear = 2 ^ least_bits
  local out, words, count, bits, last = {}, {}, 0, least_bits + 1, nil
  local held, held_bits, at = 0, 0, 1
  while true do
    while held_bits < bits do
      held, held_bits, at = held + data:byte(at) * 2 ^ held_bits, held_bits + 8, at + 1
    end
    local code = held % 2 ^ bits
    held, held_bits = math.floor(held / 2 ^ bits), held_bits - bits
    if code == clear then
      words, count, bits, last = {}, clear + 2, least_bits + 1, nil
    elseif code == clear + 1 then
      return table.concat(out)
    else
      local word = code < clear and string.char(code) or words[code] or last .. last:sub(1, 1)
      if last then
        words[count], count = last .. word:sub(1, 1), count + 1
      end
      out[#out + 1], last = word, word
      bits = count >= 2 ^ bits and math.min(bits + 1, 12) or bits
    end
  end
end

-- Gives { width, height, loops, ticks, frame... }. A frame has its `delay` and its `box`, and with
-- `decode` also the `pixels` that a viewer then shows, as RGBA bytes.
return function(bytes, decode)
  assert(bytes:sub(1, 6) == "GIF89a", "not a GIF")
  local at = 7
  local function take(count)
    at = at + count
    return bytes:sub(at - count, at - 1)
  end
  local function short()
    return take(1):byte() + 256 * take(1):byte()
  end
  local function blocks()
    local pieces = {}
    repeat
      pieces[#pieces + 1] = take(take(1):byte())
    until pieces[#pieces] == ""
    return table.concat(pieces)
  end
  local function palette(flags)
    return flags >= 128 and take(3 * math.floor(2 ^ (flags % 8 + 1))) or nil
  end

  local gif, screen, control = { ticks = 0, loops = false }, {}, nil
  gif.width, gif.height = short(), short()
  local global = palette(take(3):byte())
  while true do
    local kind = take(1)
    if kind == ";" then
      assert(at == #bytes + 1, "bytes after the trailer")
      return gif
    elseif kind == "!" then
      local label, data = take(1), blocks()
      control = label == "\249" and data or control
      gif.loops = gif.loops or data == "NETSCAPE2.0\1\0\0"
    else
      assert(kind == ",", "unknown block")
      local left, top, width, height = short(), short(), short(), short()
      local colors = palette(take(1):byte()) or global
      local least_bits, data = take(1):byte(), blocks()
      local frame = { delay = control:byte(2) + 256 * control:byte(3), box = { left, top, width, height } }
      gif[#gif + 1], gif.ticks, frame.own_palette = frame, gif.ticks + frame.delay, colors ~= global
      if decode then
        local indices, clear = unpack_lzw(data, least_bits), control:byte(1) % 2 == 1 and control:byte(4)
        for i = 0, width * height - 1 do
          local index = indices:byte(i + 1)
          if index ~= clear then
            local place = (top + math.floor(i / width)) * gif.width + left + i % width + 1
            screen[place] = colors:sub(3 * index + 1, 3 * index + 3) .. "\255"
          end
        end
        frame.pixels = table.concat(screen)
      end
    end
  end
end
