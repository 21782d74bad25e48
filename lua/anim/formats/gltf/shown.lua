-- Goes through what a glTF file shows: each primitive with triangles, of each node in its scene. Private.
local TRIANGLES = 4

---@param document table whose nodes form trees
---@return table<integer, boolean>? shown by joint; nil when there is no scene to go by
local function scene_nodes(document)
  local scene = document.scenes[(document.scene or 0) + 1]
  if not scene then
    return nil
  end
  -- It keeps its own count: older LuaJITs have faults in the `#` of a table that grows and shrinks.
  local shown, lists, waiting = {}, { scene.nodes }, 1
  while waiting > 0 do
    local list = lists[waiting]
    waiting = waiting - 1
    for _, node in ipairs(list) do
      if not shown[node + 1] then
        waiting = waiting + 1
        shown[node + 1], lists[waiting] = true, document.nodes[node + 1].children
      end
    end
  end
  return shown
end

---@param document table
---@param visit fun(joint: integer, node: table, primitive: table, place: string, instances: table<string, integer>?)
return function(document, visit)
  local shown, surfaces = scene_nodes(document), {}
  for m, mesh in ipairs(document.meshes) do
    surfaces[m] = {}
    for p, primitive in ipairs(mesh.primitives) do
      primitive.mode = primitive.mode or TRIANGLES
      if primitive.attributes.POSITION and primitive.mode >= TRIANGLES then
        table.insert(surfaces[m], { primitive, ("meshes[%d].primitives[%d]"):format(m - 1, p - 1) })
      end
    end
  end
  for joint, node in ipairs(document.nodes) do
    if node.mesh and (not shown or shown[joint]) then
      local instancing = not node.skin and node.extensions and node.extensions.EXT_mesh_gpu_instancing
      local instances = instancing and next(instancing.attributes) and instancing.attributes or nil
      for _, surface in ipairs(surfaces[node.mesh + 1]) do
        visit(joint, node, surface[1], surface[2], instances)
      end
    end
  end
end
