-- Writes a scene's dialogue as WebVTT. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local output = require(root .. ".cli.export.output")

local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ["\0"] = "" }

---@param seconds number
---@return integer
local function milliseconds(seconds)
  return math.floor(seconds * 1000 + 0.5)
end

---@param time integer milliseconds
---@return string
local function timestamp(time)
  local seconds = math.floor(time / 1000)
  return ("%02d:%02d:%02d.%03d"):format(
    math.floor(seconds / 3600),
    math.floor(seconds / 60) % 60,
    seconds % 60,
    time % 1000
  )
end

---@param text string
---@param line_end string to put between its lines
---@return string text that is no markup, and has no empty line, which would end its cue
local function escape(text, line_end)
  local lines = {}
  for line in text:gsub("[&<>%z]", ESCAPES):gmatch("[^\r\n]+") do
    lines[#lines + 1] = line:find("[^ \t]") and line or nil
  end
  return table.concat(lines, line_end)
end

---Times count from the first frame, so that they fit a video of the same frames.
---@param job anim.CliJob
return function(job)
  local clock, blocks = job.scene.clock, { "WEBVTT\n" }
  local from, to = clock:seconds(job.first), clock:seconds(job.last + 1)
  for _, line in ipairs(job.scene.lines) do
    local start = milliseconds(math.max(line.time, from) - from)
    local finish = milliseconds(math.min(line.finish or to, to) - from)
    local who, text = escape(line.who or "", " "), escape(line.text, "\n")
    if finish > start and text ~= "" then
      local voice = who ~= "" and ("<v %s>"):format(who) or ""
      blocks[#blocks + 1] = ("%s --> %s\n%s%s\n"):format(timestamp(start), timestamp(finish), voice, text)
    end
  end
  output.write(job.name, table.concat(blocks, "\n"))
end
