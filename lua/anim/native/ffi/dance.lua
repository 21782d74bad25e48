-- Waves and routines through the FFI.

---@param value any
---@param default number
---@return any
local function or_default(value, default)
  if type(value) == "nil" then
    return default
  end
  return value
end

---@param route anim.Route
return function(route)
  local metatable_of, core = route.metatable_of, route.core
  local Routine, Pose = route.metatables["anim.Routine"], route.metatables["anim.Pose"]
  local out = route.ffi.new("double[1]")

  local wave, slow_wave = route.entry("wave"), core.wave
  function core.wave(beat, beats, phase, shape, steps)
    phase, shape, steps = or_default(phase, 0), or_default(shape, 1), or_default(steps, 0)
    local numbers = type(beat) == "number" and type(beats) == "number" and type(phase) == "number"
    if numbers and type(shape) == "number" and type(steps) == "number" then
      if wave(beat, beats, phase, shape, steps, out) then
        return out[0]
      end
    end
    return slow_wave(beat, beats, phase, shape, steps)
  end

  local dance, slow_dance = route.entry("routine_dance"), Routine.methods._dance
  function Routine.methods._dance(self, pose, beat, bpm, weight)
    if not (metatable_of(self) == Routine and metatable_of(pose) == Pose and dance(self, pose, beat, bpm, weight)) then
      slow_dance(self, pose, beat, bpm, weight)
    end
  end

  local apply, slow_apply = route.entry("routine_apply"), Routine.methods.apply
  function Routine.methods.apply(self, pose, seconds, weight)
    weight = or_default(weight, 1)
    if metatable_of(self) == Routine and metatable_of(pose) == Pose then
      if type(seconds) == "number" and type(weight) == "number" and apply(self, pose, seconds, weight) then
        return pose
      end
    end
    return slow_apply(self, pose, seconds, weight)
  end
end
