local anim = require "anim"
local baseline = require "bench.baseline.dance"
local crowd_baseline = require "bench.baseline.crowd"
local now = require("bench.native").now
local waves = require "spec.support.bodies.waves"

local CALLS, DANCERS, THRONG, FRAMES = 200, 1024, 16384, 6
local MIXED = { "groove", "robot", "twirl", "march", "cheer", "headbang", "hula", "twist", "sway" }

---The baseline for one routine, in code of its own: LuaJIT treats the upvalues of a function as
---constants only while it has few closures.
---@param data anim.RoutineData
local function plain_routine(data)
  return dofile("bench/baseline/dance.lua").routine(data)
end

---Nine routines of waves, in no order, each figure at its own time and weight.
---@param count integer
---@return anim.Crowd
---@return { name: string, offset: number, weight: number, routine?: anim.Routine }[]
local function mixed_crowd(count)
  local crowd, members, routines, seed = anim.crowd(anim.humanoid(), count), {}, {}, 1
  local function random()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
  for _, name in ipairs(MIXED) do
    routines[name] = anim.routine(waves[name])
  end
  for i = 1, count do
    local name = MIXED[math.floor(random() * #MIXED) + 1]
    members[i] = { name = name, offset = random() * 4, weight = 0.5 + random() / 2 }
    crowd:set(i, routines[name], members[i].offset, members[i].weight)
  end
  return crowd, members
end

---@return bench.Sides
local function one_dancer()
  local pose, routine = anim.humanoid():pose(), anim.routine(baseline.full)
  local figure, apply = baseline.figure(pose), plain_routine(baseline.full)
  return {
    ours = function()
      for i = 1, CALLS do
        routine:apply(pose, i * 0.0173, 0.9)
      end
    end,
    baseline = function()
      for i = 1, CALLS do
        apply(figure, i * 0.0173, 0.9)
      end
    end,
    check = function()
      baseline.agree(figure, function(role)
        return pose:rotation(role)
      end)
      assert(math.abs(figure.x - pose:position("hips")) < 1e-4, "the baseline's hips disagree")
    end,
  }
end

---@param count integer
---@return bench.Figure[] figures which share their skeleton's axes
local function plain_figures(count)
  local figures, pose = {}, anim.humanoid():pose()
  for i = 1, count do
    figures[i] = baseline.figure(pose)
    figures[i].axes = figures[1].axes
  end
  return figures
end

---@param scale integer
---@return bench.Sides
local function one_routine(scale)
  local count, routine = DANCERS * scale, anim.routine(baseline.full)
  local crowd, apply, figures = anim.crowd(anim.humanoid(), count), plain_routine(baseline.full), plain_figures(count)
  for i = 1, count do
    crowd:set(i, routine, i * 0.0173, 0.9)
  end
  anim.threads(1)
  -- The baseline is spared going back to the stance, which the crowd does each time.
  return {
    ours = function()
      crowd:apply(1.3)
    end,
    baseline = function()
      for i = 1, count do
        apply(figures[i], 1.3 + i * 0.0173, 0.9)
      end
    end,
    check = function()
      for i = 1, count do
        baseline.agree(figures[i], function(role)
          return crowd:rotation(i, role)
        end)
      end
    end,
  }
end

---@param scale integer
---@return bench.Sides
local function mixed_routines(scale)
  local count, size = DANCERS * scale, anim.humanoid():count() * 16
  local crowd, members = mixed_crowd(count)
  local out, plain, figures, applies = crowd:matrices(), {}, plain_figures(count), {}
  local reset, matrices = crowd_baseline.rig(anim.humanoid())
  for _, name in ipairs(MIXED) do
    applies[name] = plain_routine(waves[name])
  end
  for i = 1, count * size do
    plain[i] = i % 16 == 0 and 1.0 or 0.0
  end
  anim.threads(1)
  return {
    ours = function()
      crowd:apply(1.3):matrices(out)
    end,
    baseline = function()
      for i = 1, count do
        local figure, member = figures[i], members[i]
        reset(figure)
        applies[member.name](figure, 1.3 + member.offset, member.weight)
        matrices(figure, plain, (i - 1) * size)
      end
    end,
    check = function()
      for i = 1, DANCERS * size do
        assert(math.abs(out[i] - plain[i]) < 1e-4, "the baseline's matrices disagree")
      end
    end,
  }
end

---@param count integer
---@param to_matrices boolean
---@return bench.Row
local function threads_row(count, to_matrices)
  local work = to_matrices and "mixed, to matrices" or "mixed, crowd:apply"
  return {
    name = ("%d,%03d dancers, %s, two threads"):format(math.floor(count / 1000), count % 1000, work),
    against = "one thread",
    items = count,
    setup = function()
      local floats = count * anim.humanoid():count() * 16
      local outs = { anim.buffer(floats), anim.buffer(floats) }
      -- Each round has a new crowd, since one that has met busy cores keeps to one thread for a while.
      local function round(threads)
        local crowd, out, best = mixed_crowd(count), outs[threads], math.huge
        anim.threads(threads)
        for _ = 1, FRAMES do
          local from = now()
          crowd:apply(1.3)
          if to_matrices then
            crowd:matrices(out)
          end
          best = math.min(best, now() - from)
        end
        crowd:matrices(out)
        return best
      end
      return {
        self_timed = true,
        ours = function()
          return round(2)
        end,
        baseline = function()
          return round(1)
        end,
        check = function()
          assert(outs[1]:bytes() == outs[2]:bytes(), "two threads give other bits")
        end,
      }
    end,
  }
end

---Every built-in routine, with its steps and poses, against routines of waves.
---@param to_matrices boolean
---@return bench.Row
local function stepping_row(to_matrices)
  return {
    name = "1,024 dancers that step, " .. (to_matrices and "to matrices" or "crowd:apply"),
    against = "waves alone",
    items = DANCERS,
    at_most = 5,
    setup = function()
      local plain, members = mixed_crowd(DANCERS)
      local crowd, out, names, routines = anim.crowd(anim.humanoid(), DANCERS), plain:matrices(), {}, {}
      for name, data in pairs(anim.routines) do
        names[#names + 1], routines[name] = name, anim.routine(data)
      end
      table.sort(names)
      for i, member in ipairs(members) do
        member.routine = routines[names[math.floor(member.offset * 1e4) % #names + 1]]
        crowd:set(i, member.routine, member.offset, member.weight)
      end
      local function frame(of)
        return function()
          of:apply(1.3)
          if to_matrices then
            of:matrices(out)
          end
        end
      end
      anim.threads(1)
      return {
        ours = frame(crowd),
        baseline = frame(plain),
        check = function()
          local alone, copy = anim.humanoid():pose(), anim.humanoid():pose()
          for i, member in ipairs(members) do
            member.routine:apply(alone:reset(), 1.3 + member.offset, member.weight)
            assert(math.abs(alone:world("foot_l") - crowd:pose(i, copy):world("foot_l")) < 1e-4, "a foot disagrees")
          end
        end,
      }
    end,
  }
end

---@type bench.Row[]
return {
  { name = "one dancer, routine:apply", against = "plain Lua", items = CALLS, target = { 40, 8 }, setup = one_dancer },
  {
    name = "1,024 dancers, crowd:apply, one thread",
    against = "plain Lua",
    items = DANCERS,
    target = { 150, 25 },
    scales = true,
    setup = one_routine,
  },
  {
    name = "1,024 dancers, mixed, to matrices, one thread",
    against = "plain Lua",
    items = DANCERS,
    scales = true,
    setup = mixed_routines,
  },
  stepping_row(false),
  stepping_row(true),
  threads_row(THRONG, false),
  threads_row(THRONG, true),
}
