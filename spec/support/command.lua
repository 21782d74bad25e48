-- Runs bin/anim as a user would, in a scratch folder. Tag such specs #once.
local files = require "spec.support.files"
local process = require "spec.support.process"

local quote = process.quote
local command = {}

command.checkout = process.run("pwd -P"):match("[^\n]+")

local Place = {}
Place.__index = Place

-- Gives the exit code, stdout and stderr of a shell script, which has `anim` on its PATH.
function Place:shell(script)
  local setup = "unset LUA_PATH LUA_CPATH; export ANIM_LUA=%s ANIM_BUILD=%s PATH=%s/bin:$PATH; cd %s"
  setup = setup:format(quote(process.lua), quote(process.build), quote(self.top), quote(self.folder))
  local status = process.run(("%s; (%s\n) >../stdout 2>../stderr </dev/null; echo $?"):format(setup, script))
  return tonumber(status), files.read(self.top .. "/stdout"), files.read(self.top .. "/stderr")
end

-- The same for the command with these words, which no shell changes.
function Place:run(...)
  local words = { "anim" }
  for index, word in ipairs({ ... }) do
    words[index + 1] = quote(word)
  end
  return self:shell(table.concat(words, " "))
end

-- Gives stdout, and raises unless the script works and complains of nothing.
function Place:ok(script)
  local status, printed, complaint = self:shell(script)
  assert(status == 0 and complaint == "", ("%s gave %s: %s"):format(script, status, complaint))
  return printed
end

function Place:path(name)
  return self.folder .. "/" .. name
end

function Place:write(name, bytes)
  files.write(self:path(name), bytes)
end

function Place:read(name)
  return files.read(self:path(name))
end

-- Writes a shell script, outside the folder and on the PATH.
function Place:program(name, body)
  files.write(self.top .. "/bin/" .. name, "#!/bin/sh\n" .. body .. "\n")
  self:ok("chmod +x ../bin/" .. name)
end

function Place:list(folder)
  return (self:ok("LC_ALL=C ls -A " .. (folder or ".")):gsub("\n$", ""):gsub("\n", " "))
end

function Place:remove()
  process.run("rm -rf " .. quote(self.top))
end

function command.place()
  local top = process.run("mktemp -d"):match("[^\n]+")
  local script = "cd %s && mkdir bin work && ln -s %s/bin/anim bin/anim && ln -s %s/examples examples"
  assert(select(2, process.run(script:format(quote(top), quote(command.checkout), quote(command.checkout)))))
  return setmetatable({ top = top, folder = top .. "/work" }, Place)
end

-- A small scene in which a ball crosses the picture. `keys` come last, so they overrule.
function command.scene(keys)
  return ([[
local scene = {
  size = { 32, 18 }, fps = 10, duration = 1, background = { 0.2, 0.4, 0.8 },
  actors = { { name = "ball", circle = 3, x = 0, y = 9, color = { 1, 1, 1 } } },
  timeline = { { "ball", 1, { x = 32 } } },
}
for key, value in pairs { %s } do scene[key] = value end
return scene]]):format(keys or "")
end

-- Checks a failure: its code, a message with each of the texts, and no trace of the command's insides.
function command.fails(code, texts, status, _, complaint)
  assert(status == code, ("expected the code %d, got %s: %s"):format(code, status, complaint))
  assert(complaint:find("^anim: "), complaint)
  for _, text in ipairs(texts) do
    assert(complaint:find(text, 1, true), ("expected %q in: %s"):format(text, complaint))
  end
  for _, inside in ipairs({ "traceback", "bin/anim", "anim/cli", ".part" }) do
    assert(not complaint:find(inside, 1, true), complaint)
  end
end

return command
