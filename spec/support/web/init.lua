-- Opens a site in headless Chromium. `make web-browser` gets what this needs.
--
-- A plan has these keys:
--   steps    a list of { action, ... }:
--              frames N, DT    runs N frames of DT seconds (1/60), in a stepped page
--              shot NAME       keeps the last of those frames
--              down, up, press a key, as Playwright names it
--              click { x, y }
--              line TEXT       waits until the game prints a line that starts so
--              read NAME, JS   keeps the value of an expression. `heap` is the memory, `heapTop()` the end of what
--                              is in use there, and `sounds` counts the buffers played that were not silent.
--              pause SECONDS, reload
--   stepped  true: frames come only from the steps
--   simd     false: as a browser without SIMD128
--   without  as a browser that lacks the WebGL extensions whose names hold this
--   window   { width, height }
--   seconds  how long a wait may take
--   echo     true: what the game prints goes to stderr at once
--   fine_clock  true: with the two headers that make the page's clock tick in 5 microseconds, and not in 100
--   links    the targets of symbolic links at the top of the page's files, by name
--
-- The variable ANIM_SCREENSHOTS names a folder in which to keep the screenshots.
local files = require "spec.support.files"
local json = require "dkjson"
local process = require "spec.support.process"

local web = { built = process.run("realpath " .. process.quote(process.build .. "/web")):match("[^\n]*") }

-- Gives the `lines` that were printed, the `problems`, the `values` that were read, and the `shots`' files.
function web.open(site, plan)
  plan.site, plan.out = site, site .. ".seen"
  assert(select(2, process.run("mkdir -p " .. process.quote(plan.out))))
  files.write(plan.out .. "/plan.json", json.encode(plan))
  local words = { "spec/support/web/browser.mjs", web.built .. "/playwright", plan.out .. "/plan.json" }
  local pipe = assert(io.popen(("node %s %s %s"):format(words[1], process.quote(words[2]), process.quote(words[3]))))
  local result = assert(json.decode(pipe:read("*a")), "the browser did not start")
  pipe:close()
  return result
end

-- The same for a stepped page in which nothing may go wrong. It gives the shots as images, and the rest.
function web.play(site, steps, plan)
  plan = plan or {}
  plan.steps, plan.stepped = steps, true
  local result = web.open(site, plan)
  local shots, kept = {}, os.getenv("ANIM_SCREENSHOTS")
  for name, path in pairs(result.shots) do
    shots[name] = require("anim").load_image(path)
    if kept then
      shots[name]:save(("%s/web-%s-%s.png"):format(kept, site:match("[^/]*$"), name))
    end
  end
  assert(#result.problems == 0, table.concat(result.problems, "\n") .. "\n" .. table.concat(result.lines, "\n"))
  assert(not table.concat(result.lines, "\n"):find("stack traceback"), table.concat(result.lines, "\n"))
  return shots, result
end

return web
