-- Runs in the page just before LÖVE starts. It mends what makes a desktop game fail in love.js.

-- This one finds anim's modules.
package.loadlib = ...

---@param name string of one of LÖVE's modules
---@param mend fun(module: table) gets it when it is loaded
local function on_load(name, mend)
  local open = package.preload[name]
  package.preload[name] = function(...)
    local module = open(...)
    mend(module)
    return module
  end
end

-- love.event.pump feeds the audio, and crashes if the game has turned that module off.
on_load("love.event", function()
  local audio = love.audio
  package.preload["love.audio"]()
  love.audio = audio
end)

-- On the desktop these catch an exception, and give its message. love.js cannot catch one.
on_load("love.filesystem", function(filesystem)
  local function results(ok, ...)
    if ok then
      return ...
    end
    return nil, ...
  end
  for _, name in ipairs({ "read", "write", "append", "newFile", "getRealDirectory" }) do
    local call = filesystem[name]
    filesystem[name] = function(...)
      return results(pcall(call, ...))
    end
  end
end)
