-- The morphs of a glTF file's skeleton: one for each morph target of each node with a mesh. Private.

local morphs = {}

---How many morph targets a node has.
---@param document table
---@param node table
---@return integer
function morphs.count(document, node)
  return node.mesh and document.meshes[node.mesh + 1].target_count or 0
end

---Gives each node `morphs`, the list of its own among them.
---@param document table
---@return anim.MorphData[]
function morphs.read(document)
  local list = {}
  for joint, node in ipairs(document.nodes) do
    node.morphs = {}
    for target = 1, morphs.count(document, node) do
      local mesh = document.meshes[node.mesh + 1]
      -- glTF has no place for names. Most tools put them on the mesh, and early VRM on its primitives.
      local names = mesh.extras and mesh.extras.targetNames or (mesh.primitives[1].extras or {}).targetNames
      local name = names and names[target]
      name = name and name ~= "" and not name:find("\0", 1, true) and name or nil
      list[#list + 1] = { name = name, joint = joint, weight = (node.weights or mesh.weights)[target] }
      node.morphs[target] = #list
    end
  end
  return list
end

return morphs
