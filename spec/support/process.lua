-- Starting other programs. Tag a spec that does so #once: they cannot run under the sanitizers.
local process = {}

process.build = os.getenv("ANIM_BUILD") or "build"
process.lua = os.getenv("ANIM_LUA") or (rawget(_G, "jit") and "luajit" or "lua5.4")

-- The folder of this runtime's C modules.
process.modules = process.build .. "/" .. process.lua:match("%S+")

function process.quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

-- Gives all that a shell command printed, and whether it succeeded.
function process.run(command)
  local pipe = assert(io.popen("(" .. command .. ') 2>&1; echo " $?"'))
  local output, status = pipe:read("*a"):match("^(.*) (%d+)\n$")
  pipe:close()
  return output, status == "0"
end

-- Runs Lua code in a new interpreter that sees the checkout. `variables` is such as "A=1 B=2".
function process.run_lua(code, variables)
  local paths = ("package.path, package.cpath = 'lua/?.lua;lua/?/init.lua', %q"):format(process.modules .. "/?.so")
  return process.run(
    ("%s %s -e %s -e %s"):format(variables or "", process.lua, process.quote(paths), process.quote(code))
  )
end

return process
