-- Usage: run.lua FOLDER SECONDS SEED   plays episodes, from the seed's first on
--        run.lua FOLDER EPISODE        plays one again, and prints each call
-- `make fuzz` starts it. After a crash or a hang, the episode to blame is in FOLDER/episode.
local describe = require("anim.base.check").describe
local examples = require "spec.integration.api.examples"
local files = require "spec.support.files"
local play = require "spec.robustness.fuzz.calls"

-- The sanitizers make the code several times slower than a user's.
local SLOW_SECONDS, EPISODES_A_SEED = 20, 100000

local folder, seconds, seed = arg[1], tonumber(arg[2]), tonumber(arg[3] or "")
local episode, known, finds, traces = seed and seed * EPISODES_A_SEED or seconds, {}, 0, 0
local run = { folder = folder, count = { calls = 0 }, trace = not seed and print or nil, show = describe }

function run.report(problem)
  local kind = problem:match("lua/anim/[%w_/]+%.lua:%d+") or problem:gsub('".*"', ""):gsub("%d+", ""):sub(1, 160)
  if not known[kind] then
    known[kind], finds = true, finds + 1
    print(("episode %d: %s"):format(episode, problem:sub(1, 300)))
  end
end

local jit = rawget(_G, "jit")
if jit then
  jit.attach(function(what)
    traces = traces + (what == "stop" and 1 or 0)
  end, "trace")
end

io.stdout:setvbuf("line")
examples.furnish(folder)
local started, first = os.time(), episode
repeat
  files.write(folder .. "/episode", episode .. "\n")
  local before = os.clock()
  play(episode, run)
  if os.clock() - before > SLOW_SECONDS then
    run.report(("it took %.0f s"):format(os.clock() - before))
  end
  episode = episode + 1
until not seed or os.time() - started >= seconds

local TOTALS = "%s: %d finds in %d episodes, %d calls, %d traces, %.1f minutes (%.1f of CPU)"
local minutes = (os.time() - started) / 60
print(TOTALS:format(folder, finds, episode - first, run.count.calls, traces, minutes, os.clock() / 60))
-- Closing the state frees all that is not a leak.
os.exit(finds == 0 and 0 or 1, true)
