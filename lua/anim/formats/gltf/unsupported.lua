-- Names what a glTF file holds that will not be played or shown. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local extensions = require(root .. ".formats.gltf.extensions")

local TRIANGLES, NONE = 4, {}
local MORPHS = "Morph targets are not played: they stay at their default weights."

-- Extensions that have a sentence of their own, or hold only metadata.
local COVERED = check.keys("KHR_lights_punctual", "KHR_texture_basisu", "KHR_xmp", "KHR_xmp_json_ld")

---@param matrix number[]
---@return boolean whether a position, a rotation and a scale cannot make it
local function has_shear(matrix)
  local position, rotation, scale = core.split_matrix("matrix", matrix)
  local size = math.max(math.abs(scale[1]), math.abs(scale[2]), math.abs(scale[3]))
  local joined = core.instance_matrix("matrix", 1, core.buffer(position), core.buffer(rotation), core.buffer(scale))
  for i = 1, 12 do
    if math.abs(joined[i] - matrix[i]) > 1e-3 * size then
      return true
    end
  end
  return false
end

---@param document table
---@param note fun(found: any, sentence: string)
local function of_meshes(document, note)
  for _, mesh in ipairs(document.meshes) do
    for _, primitive in ipairs(mesh.primitives) do
      note(primitive.targets[1], MORPHS)
      note((primitive.mode or TRIANGLES) < TRIANGLES, "Points and lines are not drawn.")
    end
  end
  for _, node in ipairs(document.nodes) do
    local own = node.extensions or NONE
    note(node.matrix and has_shear(node.matrix), "The shear in a node's matrix is dropped.")
    note(node.skin and own.EXT_mesh_gpu_instancing, "The instances of a skinned mesh are drawn as one.")
  end
  note(document.scenes[2], "Only the default scene is shown.")
end

---@param document table
---@param note fun(found: any, sentence: string)
local function of_materials(document, note)
  for _, material in ipairs(document.materials) do
    note(material.normalTexture, "Normal maps are not shown.")
    note(material.occlusionTexture, "Occlusion maps are not shown.")
    note((material.pbrMetallicRoughness or NONE).metallicRoughnessTexture, "Metal and roughness maps are not shown.")
  end
  for _, texture in ipairs(document.textures) do
    note(not texture.source, "Textures with no PNG, JPEG or WebP image, such as KTX2, are not shown.")
  end
end

---@param document table
---@param note fun(found: any, sentence: string)
local function of_clips(document, note)
  for _, animation in ipairs(document.animations) do
    for _, channel in ipairs(animation.channels) do
      local target = channel.target
      local list = (target.pointer or ""):gsub("^/extensions/", "/"):match("^/([%w_]+)")
      note(target.path == "weights", MORPHS)
      if list == "nodes" then
        note(
          not target.node,
          "Channels that animate a node's other properties, such as its visibility, are not played."
        )
      else
        note(
          not target.node,
          ("Channels that animate %s are not played."):format(list and list:sub(1, 80) or "no node")
        )
      end
    end
  end
end

---@param document table
---@param note fun(found: any, sentence: string)
local function of_vrm(document, note)
  local given = document.extensions or NONE
  local old, new = given.VRM or NONE, given.VRMC_vrm or given.VRMC_vrm_animation or NONE
  note(old.blendShapeMaster or new.expressions, "VRM expressions are not played.")
  note(
    (old.secondaryAnimation or NONE).boneGroups and old.secondaryAnimation.boneGroups[1],
    "VRM spring bones are not played."
  )
  note(new.lookAt, "The VRM's look-at settings are not used.")
  note((old.materialProperties or NONE)[1], "VRM toon materials are shown as plain ones.")
end

---@param document table with its pointers resolved
---@return string[] sentences
return function(document)
  local sentences, said = {}, {}
  local function note(found, sentence)
    if found and not said[sentence] then
      sentences[#sentences + 1], said[sentence] = sentence, true
    end
  end
  of_meshes(document, note)
  of_clips(document, note)
  of_materials(document, note)
  of_vrm(document, note)
  note(document.cameras[1], "Cameras are not used.")
  note((document.extensions or NONE).KHR_lights_punctual, "Lights are not used.")
  for _, names in ipairs({ document.extensionsUsed, document.extensionsRequired }) do
    for _, name in ipairs(names) do
      local known = extensions.READ[name] or extensions.COMPRESSIONS[name] or COVERED[name]
      note(not known, ("The extension %s is ignored."):format((name:sub(1, 80):gsub("[^%w_.-]", "?"))))
    end
  end
  return sentences
end
