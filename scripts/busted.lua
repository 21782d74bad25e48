-- Runs busted on the interpreter that runs this file. The `busted` command may be tied to another.
io.stdout:setvbuf("line") -- so that a crash loses none of the log
require("busted.runner")({ standalone = false })
