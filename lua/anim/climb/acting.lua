-- Plays a move on a character, as a layer that fades in at its start and out at its end. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".check")
local climber = require(root .. ".climb.climber")

local acting = {}

local CALL = "climb:start"
local FADE_IN, FADE_OUT = 0.2, { fade = 0.3 }

---@param move anim.Move
---@param character any
function acting.attach(move, character)
  local class = getmetatable(character)
  if type(class) ~= "table" or class.__name ~= "anim.Character" then
    check.expected(character, CALL, "character", "an anim.Character")
  end
  local body = climber.of(move, character.skeleton, CALL, "character")
  local grab = (body._grab or math.huge) * move:duration()
  local entry = { fade = character._shown and math.min(FADE_IN, grab) or 0 }

  local function layer(pose)
    local seconds = climber.now(move)
    if character._climb == layer and move:done() then
      character._climb = nil
      character:stop(layer, FADE_OUT)
    elseif character._climb == layer and entry.fade > 0 and move._rate >= 0 then
      -- However fast the move is played, the fade is over by the time that the hands carry weight.
      local left = seconds < grab and (grab - seconds) / move._rate or 0
      if left < entry.fade then
        entry.fade = left
        character:layer(layer, entry)
      end
    end
    return (body:_apply(pose, seconds))
  end

  if character._climb then
    character:stop(character._climb, FADE_OUT)
  end
  character._climb = layer
  character:layer(layer, entry)
end

return acting
