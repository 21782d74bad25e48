-- Plays a move on a character, as a layer that fades in at its start and out at its end. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local climber = require(root .. ".climb.climber")

local climb_layer = {}

local CALL = "climb:start"
local FADE_IN, FADE_OUT, AT_ONCE = 0.2, 0.3, { fade = 0 }

---Takes over from the move that the character has, if any.
---@param move anim.Move
---@param character any
---@param write fun(pose: anim.Pose)
---@param grab number
local function begin(move, character, write, grab)
  local current = characters.attached(character, "climb")
  local entry, act = { fade = characters.updated(character) and math.min(FADE_IN, grab) or 0 }, { move = move }
  act.exit = { fade = move._fade or FADE_OUT }

  function act.layer(pose)
    local seconds = climber.now(move)
    if current.act == act and move:done() then
      current.act = nil
      character:stop(act.layer, act.exit)
    elseif current.act == act and entry.fade > 0 and move[1].rate >= 0 then
      -- However fast the move is played, the fade is over by the time that the hands carry weight.
      local left = seconds < grab and (grab - seconds) / move[1].rate or 0
      if left < entry.fade then
        entry.fade = left
        character:layer(act.layer, entry)
      end
    end
    write(pose)
  end

  if current.act then
    character:stop(current.act.layer, current.act.exit)
  end
  current.act = act
  character:layer(act.layer, entry)
end

---Fits a move to a character.
---@param move anim.Move
---@param character anim.Character
---@param clip? anim.Clip plays in place of the key poses
---@param call string
---@return fun(pose: anim.Pose) write its whole pose for the move's own time
---@return number seconds of the move's, after which the hands carry weight
function climb_layer.fit(move, character, clip, call)
  move._skeleton, move._clip = character.skeleton, clip
  local body = climber.of(move, character.skeleton, call, "character")
  return function(pose)
    body:_apply(pose, climber.now(move))
  end, (body._grab or math.huge) * move:duration()
end

---@param move anim.Move
---@param character any
function climb_layer.attach(move, character)
  if not characters.is(character) then
    check.expected(character, CALL, "character", "an anim.Character")
  end
  local model, current = characters.model(character), characters.attached(character, "climb")
  local clip = move._clip or model and model.clips and model.clips[move._row.clip]
  local write, grab = climb_layer.fit(move, character, clip, CALL)
  if not current.act or current.act.move:done() then
    return begin(move, character, write, grab)
  end

  -- Moves may be made ahead, as for a timeline. One made while another plays waits until its own
  -- time starts to run.
  local function wait()
    if climber.now(move) > 0 or move:done() then
      character:stop(wait, AT_ONCE)
      if not move:done() then
        begin(move, character, write, grab)
      end
    end
  end
  character:layer(wait, AT_ONCE)
end

return climb_layer
