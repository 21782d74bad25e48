-- What becomes of each glTF extension: it is read, left out, or the cause of a refusal. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")

local extensions = {}

extensions.READ = check.keys(
  "EXT_mesh_gpu_instancing",
  "EXT_texture_webp",
  "KHR_animation_pointer",
  "KHR_materials_emissive_strength",
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_texture_transform",
  "VRM",
  "VRMC_materials_mtoon",
  "VRMC_springBone",
  "VRMC_vrm",
  "VRMC_vrm_animation"
)

---Unless a file requires one of these, it holds the plain data too.
extensions.COMPRESSIONS = check.keys("EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_meshopt_compression")

-- The names of those that leave nodes, vertices and keys as they are.
local OPTIONAL = { "^%w+_materials?_", "^%w+_textures?_", "^%w+_lights?_", "^KHR_techniques?_", "^KHR_xmp", "^VRMC_" }

---Refuses a file whose data cannot be read without an extension.
---@param name string one that the file requires
---@param source anim.ModelSource
function extensions.require(name, source)
  local readable = extensions.READ[name]
  for _, pattern in ipairs(OPTIONAL) do
    readable = readable or name:find(pattern) ~= nil
  end
  if extensions.COMPRESSIONS[name] then
    local cause =
      "extensionsRequired: %s is not supported. To decompress the model, run: npx @gltf-transform/cli copy %s"
    check.fail(source.call, cause, name, source.conversion(".glb", "-plain.glb"))
  elseif not readable then
    check.fail(source.call, "extensionsRequired: %s is not supported: export the model without it", name:sub(1, 80))
  end
end

return extensions
