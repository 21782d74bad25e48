-- Usage: run.lua TARGET FOLDER SECONDS SEED   fuzzes a parser, and leaves its finds in FOLDER
--        run.lua TARGET FILE                  tries one input again
-- `make fuzz` starts it. After a crash or a hang, the input to blame is FOLDER/TARGET.last.
local files = require "spec.support.files"
local fuzz = require "spec.robustness.fuzz"

local name, place, seconds, seed = arg[1], arg[2], tonumber(arg[3] or ""), tonumber(arg[4] or "")
local probe = seconds and require("probe")
local target = require("spec.robustness.fuzz.targets." .. name)

-- The sanitizers and the probe make the code several times slower than a user's.
local SLOW_SECONDS, QUICK_SECONDS = target.slow_seconds or 1, 0.1

local function timed(input)
  local start = os.clock()
  local problem, parsed = fuzz.judge(target, input)
  return problem, parsed, os.clock() - start
end

if not seconds then
  local problem, parsed, took = timed(assert(files.read(place), "cannot read the file"))
  print(("%s, in %.3f s"):format(problem or parsed and "parsed" or "refused", took))
  os.exit(problem and 1 or 0)
end

local known, finds = {}, 0

-- Keeps the shortest input of each kind of find.
local function report(problem, input)
  local kind = problem:gsub('".*"', ""):gsub("%d+", ""):sub(1, 160)
  if not known[kind] then
    finds = finds + 1
    known[kind] = { file = ("%s/%s-%d-%d.find"):format(place, name, seed, finds), size = math.huge }
    print(("%s: %s"):format(known[kind].file, problem:sub(1, 300)))
    io.stdout:flush()
  end
  if #input < known[kind].size then
    known[kind].size = #input
    files.write(known[kind].file, input)
  end
end

local next_input, corpus = fuzz.inputs(target, seed, os.getenv("ANIM_SAMPLES"))
local last, started = ("%s/%s.last"):format(place, name), os.time()
local runs, accepted, slowest = 0, 0, 0
local edges, is_new
repeat
  local input = next_input()
  files.write(last, input)
  probe.start()
  local problem, parsed, took = timed(input)
  is_new, edges = probe.stop()
  if took > SLOW_SECONDS then
    collectgarbage()
    took = select(3, timed(input))
    problem = problem or took > SLOW_SECONDS and ("it took %.1f s"):format(took) or nil
  end
  if problem then
    report(problem, input)
  elseif is_new and took < QUICK_SECONDS then
    corpus[#corpus + 1] = input
  end
  runs, accepted, slowest = runs + 1, accepted + (parsed and 1 or 0), math.max(slowest, took)
until os.time() - started >= seconds
os.remove(last)

local TOTALS = "%s: %d finds in %d runs (%d parsed), %.1f minutes (%.1f of CPU), %d edges, slowest %.2f s"
print(TOTALS:format(name, finds, runs, accepted, (os.time() - started) / 60, os.clock() / 60, edges, slowest))
-- Closing the state frees all that is not a leak.
os.exit(finds == 0 and 0 or 1, true)
