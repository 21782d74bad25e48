-- Prints what anim adds to a site, gzipped: each file of an empty game's site that is not love.js's.
package.path = "./?.lua;./?/init.lua;" .. package.path
local place = require("spec.support.command").place()

local TARGET = 600000

local total = 0
local script = [[
  mkdir game && touch game/main.lua && anim web game -o site && cd site && rm love.* &&
    for name in *; do echo "$name $(gzip -9 <"$name" | wc -c)"; done]]
for name, bytes in place:ok(script):gmatch("(%S+) +(%d+)") do
  total = total + tonumber(bytes)
  print(("%-20s %7d"):format(name, tonumber(bytes)))
end
place:remove()
print(("%-20s %7d bytes gzipped  < %d  %s"):format("in all", total, TARGET, total < TARGET and "met" or "MISSED"))
