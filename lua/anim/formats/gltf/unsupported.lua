-- Names what a glTF file holds that will not be played or shown. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local clips = require(root .. ".formats.gltf.clips")
local core = require(root .. ".native.core")
local extensions = require(root .. ".formats.gltf.extensions")
local read_toon = require(root .. ".formats.gltf.vrm_toon")

local TRIANGLES, NONE = 4, {}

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
      note(
        target.node and not clips.plays(document, target),
        "Channels for morph targets that a node lacks are not played."
      )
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

---@param part table? of a VRM
---@param note fun(found: any, sentence: string)
local function note_fault(part, note)
  if part and part.fault then
    note(true, part.fault)
  end
end

---@param document table
---@param note fun(found: any, sentence: string)
local function of_vrm(document, note)
  local given = document.extensions or NONE
  local old, new = given.VRM or NONE, given.VRMC_vrm or given.VRMC_vrm_animation or NONE
  for _, key in ipairs({ "blendShapeMaster", "firstPerson", "secondaryAnimation", "materialProperties" }) do
    note_fault(old[key], note)
  end
  note_fault(new.expressions, note)
  note_fault(new.lookAt, note)
  note_fault(given.VRMC_springBone, note)
  for i, material in ipairs(document.materials) do
    note_fault((material.extensions or NONE).VRMC_materials_mtoon, note)
    note(read_toon(document, i - 1), "Toon materials have no outlines, rim lights or textures for their shade.")
  end
end

---@param document table with its pointers resolved, and whose nodes have their `morphs`
---@return string[] sentences
---@return fun(found: any, sentence: string) note which adds another, once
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
  note((document.extensions or NONE).KHR_lights_punctual, "Lights are not used.")
  for _, names in ipairs({ document.extensionsUsed, document.extensionsRequired }) do
    for _, name in ipairs(names) do
      local known = extensions.READ[name] or extensions.COMPRESSIONS[name] or COVERED[name]
      note(not known, ("The extension %s is ignored."):format((name:sub(1, 80):gsub("[^%w_.-]", "?"))))
    end
  end
  return sentences, note
end
