-- Runs busted on the interpreter that runs this file. The `busted` command may be tied to another.
io.stdout:setvbuf("line") -- so that a crash loses none of the log
dofile("spec/support/luajit/swaps.lua")() -- busted and the specs walk tables with Lua's own `next`
require("busted.runner")({ standalone = false })
