-- Usage: lua5.4 spec/support/web/in_page.lua SCRIPT ARGUMENT...
-- Runs a script of the checkout inside love.js, in headless Chromium, as an interpreter would.
-- It gets the variables ROWS and FLUX, as the benchmarks use them.
package.path = "./?.lua;./?/init.lua;" .. package.path
local web = require "spec.support.web"
local process = require "spec.support.process"

local FOLDERS = { "api", "bench", "docs", "examples", "lua", "scripts", "spec", "src", "README.md" }
local MODULES = "busted busted.lua cliargs cliargs.lua luassert mediator.lua pl say dkjson.lua"

local place = require("spec.support.command").place()
local words, links = {}, {}
for index, word in ipairs(arg) do
  words[index] = ("%q"):format(word)
end
for _, name in ipairs(FOLDERS) do
  links[name] = "/home/web_user/love/game/" .. name
end
local flux = (os.getenv("FLUX") or "") ~= "" and "/home/web_user/love/game" or ""
place:ok("mkdir game")
place:write("game/arguments.lua", ("return { %s }"):format(table.concat(words, ", ")))
place:write("game/variables.lua", ("return { FLUX = %q, ROWS = %q }"):format(flux, os.getenv("ROWS") or ""))
local status, _, complaint = place:shell(([[
  set -e; here=$PWD; cd %s
  cp -R spec/support/web/interpreter/. "$here/game"
  zip -q -1 -r "$here/game/checkout.pack" %s
  [ -z "${FLUX:-}" ] || zip -q -j "$here/game/checkout.pack" "$FLUX/flux.lua"
  hooked=$(realpath "$ANIM_BUILD/web")/spec/anim.wasm
  (cd /usr/share/lua/5.1 && zip -q -r "$here/game/checkout.pack" %s)
  cd "$here"
  anim web game -o site
  cp "$hooked" site
]]):format(process.quote(process.run("pwd"):match("[^\n]*")), table.concat(FOLDERS, " "), MODULES))
local result = status == 0
  and web.open(
    place:path("site"),
    { steps = { { "line", "exit " } }, seconds = 3000, echo = true, fine_clock = true, links = links }
  )
place:remove()
io.stderr:write(result and table.concat(result.problems, "\n") or complaint)
os.exit(result and #result.problems == 0 and result.lines[#result.lines] == "exit 0")
