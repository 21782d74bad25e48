-- Runs busted on the interpreter that runs this file. The `busted` command may be tied to another.
io.stdout:setvbuf("line") -- so that a crash loses none of the log
dofile("spec/support/luajit/swaps.lua")() -- busted and the specs walk tables with Lua's own `next`
local jit = rawget(_G, "jit")
if jit and jit.arch == "arm64" then
  jit.opt.start("-fuse") -- or a spec's own arithmetic would round differently once it is compiled
end
require("busted.runner")({ standalone = false })
