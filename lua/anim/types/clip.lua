---@meta

---The keys of one part of one joint, or of one morph, laid out as in glTF.
---@class anim.ClipChannel
---@field joint? string|integer
---@field morph? string|integer in its place, for the part "morph"
---@field part "position"|"rotation"|"scale"|"morph"
---@field interpolation "step"|"linear"|"cubic"
---@field times anim.Buffer in seconds, never falling
---@field values anim.Buffer 1, 3 or 4 numbers a key; a cubic key has a tangent before and after them
