std = "min"
max_line_length = 120
exclude_files = { "build", ".tools" }
files["spec"] = { std = "+busted" }
files["spec/support/vectors"] = { max_line_length = false }
files["lua/anim"] = { not_globals = { "getmetatable" } } -- see lua/anim/native/getmetatable.lua
files["lua/anim/types"] = { unused = false, unused_args = false, max_line_length = false }
files["spec/robustness/faults/love_threads"] = { std = "+love" }
files["examples/love"] = { std = "+love" }
files["spec/integration/dist/game"] = { std = "+love" }
files["lua/anim/cli/preview"] = { std = "+love" }
files["lua/anim/cli/web/player"] = { std = "+love" }
files["spec/support/web/interpreter"] = { std = "lua51+love" }
files["src/web"] = { std = "lua51+love", ignore = { "122" } }
