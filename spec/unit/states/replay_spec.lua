-- Seeded games, played at several frame rates, in a group, and across a save.
local anim = require "anim"
local json = require "dkjson"
local states = require "spec.support.bodies.states"

local TICK, TICKS = 0.125, 40

local function inputs(seed)
  local function random()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
  local list = {}
  for i = 1, TICKS + 3 do
    local fire = ({ "attack", "attack", "hurt", "climb" })[math.floor(random() * 24) + 1]
    list[i] =
      { grounded = random() > 0.2, moving = random() > 0.4, speed = random() * 4, vx = random() - 0.5, fire = fire }
  end
  return list
end

local function new_game(target, grouped)
  local game = { ends = {} }
  game.body, game.player, game.thing = states.body(target)
  game.clock = grouped and anim.group() or game.body
  if grouped then
    game.clock:add(game.body)
  end
  game.clock:update(0)
  return game
end

-- Plays one tick in so many uneven frames, and gives all that can be seen after it.
local function tick(game, input, frames)
  local body, thing, hits, gone = game.body, game.thing, 0, 0
  for key, value in pairs(input) do
    game.player[key] = value
  end
  if input.fire then
    local climbs = input.fire == "climb"
    body:fire(input.fire, climbs and "knees" or nil, climbs and states.LEDGE or nil):onend(function(result)
      game.ends[#game.ends + 1] = input.fire .. " " .. result
    end)
  end
  for i = 1, frames do
    game.clock:update(TICK * 2 * i / frames / (frames + 1))
    hits, gone = hits + (body:entered("hit") and 1 or 0), gone + (thing.travel and select(3, thing:travel()) or 0)
  end
  local seen = { body:state(), body:during("hit"), body:during("blink"), hits, body:facing() }
  if thing.frame then
    seen[#seen + 1] = thing:frame()
  else
    seen.gone, seen.joints, seen.clips = gone, {}, {}
    for _, clip in ipairs(body:save().character) do
      table.insert(seen.clips, ("%d %.5f %.5f"):format(clip.label.row, clip.time + 1e-7, clip.weight.value + 1e-7))
      seen.overhead = seen.overhead or clip.label.move and #body:save().character > 1
    end
    for _, joint in ipairs({ "head", "foot_l", "hand_r" }) do
      for _, value in ipairs({ thing.pose:world(joint) }) do
        table.insert(seen.joints, value)
      end
    end
  end
  return seen
end

local function assert_alike(a, b, tolerance, where)
  for i = 1, 7 do
    assert.equal(a[i], b[i], where)
  end
  assert.same(a.clips, b.clips, where)
  for i, value in ipairs(tolerance and a.joints or {}) do
    assert.is_true(math.abs(value - b.joints[i]) <= tolerance, where)
  end
end

for _, target in ipairs({ "sprite", "character" }) do
  describe("a body on a " .. target, function()
    it("does the same at any frame rate, by hand or in a group", function()
      for seed = 1, 6 do
        local games = { new_game(target), new_game(target), new_game(target, true), new_game(target, true) }
        for i, input in ipairs(inputs(seed * 7919)) do
          local expected = tick(games[1], input, 1)
          for k, frames in ipairs({ 7, 1, 3 }) do
            local where = ("seed %d, tick %d, game %d"):format(seed, i, k + 1)
            local seen = tick(games[k + 1], input, frames)
            -- An arm that is overhead may pass half a turn in a fade, which takes more than one frame to see.
            assert_alike(expected, seen, not expected.overhead and 1e-3, where)
            assert.near(expected.gone or 0, seen.gone or 0, 0.02, where) -- exact, but for fades that overlap
          end
        end
        assert.is_true(#games[1].ends > 1)
        for k = 2, 4 do
          assert.same(games[1].ends, games[k].ends)
        end
      end
    end)

    it("does the same after a restore, on itself or through JSON on another", function()
      for seed = 1, 3 do
        local list, game, other, saves, seen = inputs(seed * 104729), new_game(target), new_game(target), {}, {}
        for i, input in ipairs(list) do
          saves[i] = game.body:save()
          seen[i] = tick(game, input, 2)
        end
        for from = TICKS, 2, -1 do
          game.body:restore(saves[from])
          assert.same(saves[from], game.body:save())
          other.body:restore(json.decode(json.encode(saves[from])))
          for i = from, from + 3 do
            local where, again = ("seed %d, tick %d from %d"):format(seed, i, from), tick(game, list[i], 2)
            assert_alike(seen[i], again, 1e-6, where)
            assert.near(seen[i].gone or 0, again.gone or 0, 1e-6, where)
            assert_alike(seen[i], tick(other, list[i], 2), 1e-5, where)
          end
        end
      end
    end)

    it("keeps the handle of an action that was under way when it was saved", function()
      local body = states.body(target)
      local attack = body:fire("attack")
      local saved = body:update(0.1):save()
      assert.equal(attack, body:update(0.1):restore(saved):action())
      local hurt = body:fire("hurt")
      assert.same({ "attack", "interrupted" }, { body:restore(saved):state(), hurt:result() })
    end)

    it("refuses a save with any value spoilt or plays on from it, and a refusal changes nothing", function()
      local body = states.body(target)
      body:update(0.1):fire("climb", "knees", states.LEDGE)
      body:update(0.05):fire("attack")
      local good = body:save()
      local function spoil(node)
        for key, value in pairs(node) do
          for _, wrong in ipairs({ 0 / 0, "x", -1, {} }) do
            node[key] = wrong
            local before = body:save()
            local ok, problem = pcall(body.restore, body, good)
            node[key] = value
            if ok then
              body:update(0.1):restore(good)
            else
              assert.matches("body:restore: ", problem)
              assert.same(before, body:save())
            end
          end
          if type(value) == "table" and key ~= "history" then
            spoil(value)
          end
        end
      end
      spoil(good)
    end)
  end)
end
