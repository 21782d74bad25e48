-- Functions that are told of what the library does. Only the previewer sets any. Private.

---@class anim.Observers
---@field read? fun(name: string, bytes: string?) a file has been read, or could not be
---@field compiled? fun(chunk: function) a Lua file of a scene is about to run
---@field motion? fun(motion: anim.Motion, path: anim.Path|anim.PathData, options: anim.MotionOptions?) it is new
local observers = {}

return observers
