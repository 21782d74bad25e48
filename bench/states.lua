-- Bodies as a game drives them, each changing state about once a second. There is no baseline.
local states = require "spec.support.bodies.states"

local COUNT, DT = 200, 1 / 60

---@param name string
---@param target "sprite"|"character"
---@return bench.Row
local function row(name, target)
  local function setup(scale)
    local bodies, players, frame = {}, {}, 0
    for i = 1, COUNT * scale do
      bodies[i], players[i] = states.body(target)
      players[i].moving, players[i].speed = true, 2
    end
    local function update()
      frame = frame + 1
      for i = frame % 60 + 1, #bodies, 60 do
        players[i].moving = not players[i].moving
      end
      for i = 1, #bodies do
        bodies[i]:update(DT)
      end
    end
    local function check()
      assert(bodies[1]:state() == (players[1].moving and "move" or "idle"), "the state is wrong")
    end
    return { ours = update, check = check }
  end
  return { name = name, items = COUNT, scales = true, setup = setup }
end

---@type bench.Row[]
return {
  row("body:update of one of 200 sprites", "sprite"),
  row("the same for characters, with a blend and root motion", "character"),
}
