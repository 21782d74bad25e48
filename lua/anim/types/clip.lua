---@meta

---The keys of one part of one joint, laid out as in glTF.
---@class anim.ClipChannel
---@field joint string|integer
---@field part "position"|"rotation"|"scale"
---@field interpolation "step"|"linear"|"cubic"
---@field times anim.Buffer in seconds, never falling
---@field values anim.Buffer 3 or 4 numbers a key; a cubic key has a tangent before and after them
