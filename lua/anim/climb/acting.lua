-- Plays a move on a character, as a layer that fades in at its start and out at its end. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local climber = require(root .. ".climb.climber")
local getmetatable = require(root .. ".native.getmetatable")

local acting = {}

local CALL = "climb:start"
local FADE_IN, FADE_OUT, AT_ONCE = 0.2, 0.3, { fade = 0 }

---Takes over from the move that the character has, if any.
---@param move anim.Move
---@param character any
---@param body anim.Climber
local function begin(move, character, body)
  local grab = (body._grab or math.huge) * move:duration()
  local entry, act = { fade = character._shown and math.min(FADE_IN, grab) or 0 }, { move = move }
  act.exit = { fade = move._fade or FADE_OUT }

  function act.layer(pose)
    local seconds = climber.now(move)
    if character._climb == act and move:done() then
      character._climb = nil
      character:stop(act.layer, act.exit)
    elseif character._climb == act and entry.fade > 0 and move._rate >= 0 then
      -- However fast the move is played, the fade is over by the time that the hands carry weight.
      local left = seconds < grab and (grab - seconds) / move._rate or 0
      if left < entry.fade then
        entry.fade = left
        character:layer(act.layer, entry)
      end
    end
    return (body:_apply(pose, seconds))
  end

  if character._climb then
    character:stop(character._climb.layer, character._climb.exit)
  end
  character._climb = act
  character:layer(act.layer, entry)
end

---@param move anim.Move
---@param character any
function acting.attach(move, character)
  local class = getmetatable(character)
  if type(class) ~= "table" or class.__name ~= "anim.Character" then
    check.expected(character, CALL, "character", "an anim.Character")
  end
  move._skeleton, move._clip = character.skeleton, move._clip or character._clips[move._row.clip]
  local body = climber.of(move, character.skeleton, CALL, "character")
  if not character._climb or character._climb.move:done() then
    return begin(move, character, body)
  end

  -- Moves may be made ahead, as for a timeline. So behind another, it waits until its own time runs.
  local function wait()
    if climber.now(move) > 0 or move:done() then
      character:stop(wait, AT_ONCE)
      if not move:done() then
        begin(move, character, body)
      end
    end
  end
  character:layer(wait, AT_ONCE)
end

return acting
