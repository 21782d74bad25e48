-- Clips through the FFI.

---@param route anim.Route
return function(route)
  local metatable_of, metatables, core = route.metatable_of, route.metatables, route.core
  local Clip, Pose, Mask = metatables["anim.Clip"], metatables["anim.Pose"], metatables["anim.Mask"]
  local play, slow_apply, slow_add = route.entry("clip_play"), core.clip_apply, core.clip_add

  ---@param additive boolean
  ---@return boolean
  local function played(clip, pose, seconds, weight, mask, additive)
    if type(weight) == "nil" then
      weight = 1
    end
    local objects = metatable_of(clip) == Clip and metatable_of(pose) == Pose
    local typed = objects and type(seconds) == "number" and type(weight) == "number"
    return typed
      and (type(mask) == "nil" or metatable_of(mask) == Mask)
      and play(clip, pose, seconds, weight, mask, additive)
  end

  function core.clip_apply(clip, pose, seconds, weight, mask)
    return played(clip, pose, seconds, weight, mask, false) and pose or slow_apply(clip, pose, seconds, weight, mask)
  end

  function core.clip_add(clip, pose, seconds, weight, mask)
    return played(clip, pose, seconds, weight, mask, true) and pose or slow_add(clip, pose, seconds, weight, mask)
  end
end
