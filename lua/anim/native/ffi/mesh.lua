-- Skinning through the FFI. lua/anim/rig/mesh.lua has checked the layout's numbers.

---@param route anim.Route
return function(route)
  local core, metatable_of, metatables = route.core, route.metatable_of, route.metatables
  local Skin, Vertices = metatables["anim.Skin"], metatables["anim.Vertices"]
  local Pose, Buffer = metatables["anim.Pose"], metatables["anim.Buffer"]
  local fill, move = route.entry("skin_palette"), route.entry("skin_vertices")
  local slow_fill, slow_move = core.skin_palette, core.skin_vertices

  function core.skin_palette(call, skin, pose, scratch, out)
    local buffers = metatable_of(scratch) == Buffer and metatable_of(out) == Buffer
    if
      not (buffers and metatable_of(skin) == Skin and metatable_of(pose) == Pose and fill(skin, pose, scratch, out))
    then
      return slow_fill(call, skin, pose, scratch, out)
    end
  end

  function core.skin_vertices(vertices, palette, out, stride, position, normal)
    local typed = metatable_of(vertices) == Vertices and metatable_of(palette) == Buffer and metatable_of(out) == Buffer
    if not (typed and move(core.context, vertices, palette, out, stride, position, normal)) then
      return slow_move(vertices, palette, out, stride, position, normal)
    end
  end
end
