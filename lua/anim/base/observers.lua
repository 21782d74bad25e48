-- Hooks by which the command and the previewer follow what the library does. A game sets none. Private.

---@class anim.Observers
---@field read? fun(name: string, bytes: string?) a file has been read, or could not be
---@field loaded? fun(thing: { unsupported: string[] }, name: string?) a model, sheet or SVG file has been loaded
---@field compiled? fun(chunk: function, globals: table) a Lua file of a scene is about to run
---@field unordered? fun(keys: any[], owner: table) a scene's `pairs` has met keys with no order; it may reorder them
---@field motion? fun(motion: anim.Motion, path: anim.Path|anim.PathData, options: anim.MotionOptions?) it is new
---@field text? fun(layout: anim.Layout) a canvas is about to draw it
local observers = {}

---@generic T
---@param thing T a model, sheet or SVG file
---@param name? string of its file
---@return T thing
function observers.note_loaded(thing, name)
  if observers.loaded then
    observers.loaded(thing, name)
  end
  return thing
end

return observers
