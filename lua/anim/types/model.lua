---@meta
-- Models and meshes. Their methods are described in rig/mesh.lua and formats/gltf/texture.lua.

---@class anim
local anim = {}

---@class anim.Model
---@field skeleton anim.Skeleton fitted; a glTF node is the joint at its index plus 1
---@field clips table<integer|string, anim.Clip> in the file's order, and by name
---@field meshes anim.Mesh[]
---@field cameras table<integer|string, anim.Camera> in the order of their nodes, and by name
---@field gaze anim.GazeData? how a VRM's eyes move
---@field springs anim.SpringOptions[]? a VRM's, which its characters start with
---@field colliders anim.ColliderOptions[]? likewise
---@field unsupported string[] a sentence for each thing in the file that is not played or shown

---@class anim.ModelOptions
---@field roles? table<string, string|integer|false> joints by role, in place of a `.rig.json`

---@class anim.ParseModelOptions: anim.ModelOptions
---@field files? table<string, string>|fun(path: string): string? the bytes of side files, by path

---@class anim.Mesh
---@field name string?
---@field joint integer its node
---@field vertex_count integer
---@field indices integer[] vertices from 1, three for each triangle
---@field positions anim.Buffer 3 floats a vertex, before skinning
---@field normals anim.Buffer 3 floats a vertex, before skinning
---@field uvs anim.Buffer? 2 floats a vertex, with v running down
---@field colors anim.Buffer? linear r, g, b, a for each vertex
---@field material string? its material's name
---@field color number[] the base colour: linear r, g, b, a
---@field texture anim.Texture? the base colour's
---@field emissive number[] the light that it gives by itself: linear r, g, b, which may pass 1
---@field emissive_texture anim.Texture? multiplies that
---@field emissive_uvs anim.Buffer?
---@field double_sided boolean
---@field alpha_mode "opaque"|"mask"|"blend" whether its alpha is ignored, tested or blended
---@field alpha_cutoff number? the least alpha that a mask shows
---@field unlit boolean it shows its own colours, whatever the light
---@field toon anim.Toon? how its material is shaded, if that is MToon
---@field morphs integer[] the skeleton's morph for each of its morph targets
---@field palette_joints integer[] the joint behind each matrix of its palette
---@field influences integer joints and weights for each vertex; 0 if it only follows its node
---@field joints anim.Buffer? places in the palette, from 0 as a shader counts
---@field weights anim.Buffer?

---@class anim.Toon
---@field shade number[] the colour of its unlit side, in place of the base colour: linear r, g, b
---@field from number the cosine of the angle to a light at which the shade starts to lift
---@field to number and at which it is gone
---@field order number see-through meshes are drawn from the least

---A range is { angle, most }: a look of that many radians, or more, moves an eye by `most`.
---@class anim.GazeData
---@field head? anim.Joint
---@field offset? number[] of the point between the eyes, in the head's space
---@field eye_l? anim.Joint with no eye to turn, the expressions lookLeft, lookRight, lookUp and lookDown move
---@field eye_r? anim.Joint
---@field inner? number[] the range toward the nose
---@field outer? number[]
---@field down? number[]
---@field up? number[]

---Counts of bytes, each a multiple of 4.
---@class anim.VertexLayout
---@field stride? integer from one vertex to the next; packed by default
---@field position? integer|false where a vertex's position starts; 0 by default
---@field normal? integer|false where its normal starts; none by default

---Reads a glTF (.gltf, .glb, .vrm) or BVH file.
---@param file string
---@param options? anim.ModelOptions
---@return anim.Model
function anim.load_model(file, options) end

---@param bytes string
---@param options? anim.ParseModelOptions
---@return anim.Model
function anim.parse_model(bytes, options) end

---Plays a character, and gives a GLB or BVH file of what it does.
---@param character anim.Character
---@param options anim.BakeOptions
---@return string bytes
function anim.bake(character, options) end
