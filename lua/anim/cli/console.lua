-- All that the command prints goes through here. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")

local BROKEN_PIPE = 32 -- EPIPE

local console = {}

-- The well-formed UTF-8 sequences beyond ASCII, less the C1 controls.
local LETTERS = {
  "^\194[\160-\191]",
  "^[\195-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\239][\128-\191][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\244][\128-\191][\128-\191][\128-\191]",
}

---@param bytes string
---@return string escapes as a Lua string has them
local function escape(bytes)
  return (bytes:gsub(".", function(byte)
    return ("\\%03d"):format(byte:byte())
  end))
end

---@param run string one byte outside printable ASCII, and the continuation bytes after it
---@return string
local function clean_run(run)
  -- These break a line, or turn the text after them round.
  if not (run:find("^\226\128[\168-\174]") or run:find("^\226\129[\166-\169]")) then
    for _, pattern in ipairs(LETTERS) do
      local letter = run:match(pattern)
      if letter then
        return letter .. escape(run:sub(#letter + 1))
      end
    end
  end
  return escape(run)
end

---Makes text from a file harmless on a terminal: controls and broken UTF-8 become escapes.
---@param text string
---@return string
function console.clean(text)
  return (text:gsub("[^ -~][\128-\191]*", clean_run))
end

---@param text string
---@return string literal for any Lua, and harmless on a terminal
function console.quote(text)
  return '"' .. console.clean((text:gsub('["\\]', "\\%0"))) .. '"'
end

---@param count number
---@param noun string
---@return string such as "1 frame" or "2 frames"
function console.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---Writes to stdout. A reader that has left, as `head` does, is no error.
---@param text string already clean
function console.write(text)
  local ok, problem, code = io.stdout:write(text)
  if ok then
    ok, problem, code = io.stdout:flush()
  end
  if not ok and code ~= BROKEN_PIPE then
    error("cannot write the output: " .. tostring(problem), 0)
  end
end

---Writes a message to stderr. Only a line end with a tab after it starts a new line.
---@param message string
function console.complain(message)
  local lines = {}
  for line in (message .. "\n\t"):gmatch("(.-)\n\t") do
    lines[#lines + 1] = console.clean(line)
  end
  io.stderr:write("anim: " .. table.concat(lines, "\n  ") .. "\n")
end

---An error as the command's user should read it: without our own line, the call that we made, or a script's traceback.
---@param problem any
---@param name? string of the file to name, if the message does not
---@return string
function console.cause(problem, name)
  local class = getmetatable(problem)
  if type(problem) ~= "string" and not (type(class) == "table" and class.__tostring) then
    problem = "an error was raised with " .. check.describe(problem)
  end
  local failure = check.failure(problem)
  local message = (failure and failure.cause or tostring(problem)):gsub("\nstack traceback:\n.*", "")
  return (name and not message:find(name:sub(-40) .. ":", 1, true)) and name .. ": " .. message or message
end

---Calls `fn`, and makes sure that its error names the file.
---@generic T
---@param name string
---@param fn fun(...): T
---@param ... any
---@return T, any
function console.with_file(name, fn, ...)
  local ok, result, more = pcall(fn, ...)
  if not ok then
    error(console.cause(result, name), 0)
  end
  return result, more
end

return console
