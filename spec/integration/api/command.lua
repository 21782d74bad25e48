-- Finds the command's subcommands, arguments and flags, from its help.
local process = require "spec.support.process"

local function add_help(add, words)
  local help, ok = process.run(("ANIM_BUILD=%s %s bin/%s --help"):format(process.build, process.lua, words))
  assert(ok, help)
  local usage = help:match("^Usage: (.-)\n\n"):gsub("%s+", " "):sub(#words + 1)
  add("%s needs%s", words, (usage:gsub(" %[%-[^%]]*%]", "")))
  for line in help:match("\nOptions:(.*)"):gsub("\n\n.*", ""):gmatch("\n +(%-[^\n]*)") do
    for flag in line:gsub("  .*", ""):gmatch("%-[^,]+") do
      add("%s takes %s", words, flag)
    end
  end
  for name in (help:match("\nCommands:(.-\n)\n") or ""):gmatch("\n   (%l+)") do
    add_help(add, words .. " " .. name)
  end
end

return function(add)
  add_help(add, "anim")
end
