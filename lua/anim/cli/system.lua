-- Signals, folders and a child process, which the renderer's C module gives. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")

---@class anim.CliSystem
---@field guard fun() from now on, a signal tidies up, says so, and ends the program
---@field hold fun(held: boolean) keeps such signals waiting
---@field on_terminal fun(): boolean whether stderr is one
---@field seconds fun(): number of a steady clock
---@field id fun(): integer of this process
---@field is_folder fun(name: string): boolean
---@field make_folder fun(name: string): true?, string?
---@field start fun(words: string[], draft: string): true?, string?, boolean? the last is whether the program is missing
---@field become fun(words: string[], variable: string, value: string): nil, string, boolean returns only if it fails
---@field feed fun(image: anim.Image): boolean whether the child took it
---@field finish fun(): integer, string the child's status, or minus its signal, and what it printed
---@field abandon fun() ends the child, and removes its draft

local found, raster = pcall(require, root .. ".native.raster")

local system = {}

---@type anim.CliSystem? nil where the renderer is not built, which only some commands need
system.calls = found and raster.system or nil

---@return anim.CliSystem
function system.need()
  return system.calls
    or error("this needs the renderer, on a POSIX system: run `make render`, or install the rock anim-tools", 0)
end

return system
