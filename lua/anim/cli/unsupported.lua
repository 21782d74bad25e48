-- Gathers what will not play, from each model, sheet and SVG file that is loaded, by the command or by a scene.
-- Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local observers = require(root .. ".base.observers")

---From now on, notes what is loaded.
---@param name string the command's file, whose own sentences need no name
---@return string[] sentences which grows, and has each only once
return function(name)
  local sentences, seen = {}, {}
  function observers.loaded(thing, source)
    for _, sentence in ipairs(thing.unsupported) do
      sentence = source == name and sentence or ("%s: %s"):format(source or "data from a string", sentence)
      sentences[#sentences + 1], seen[sentence] = not seen[sentence] and sentence or nil, true
    end
  end
  return sentences
end
