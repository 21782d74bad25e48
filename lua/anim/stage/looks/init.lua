-- The looks that an actor can have, and what the stage asks of each. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage%.looks$")

---The module looks/<key>.lua, where `key` is the actor's key that asks for it. The stage puts the
---public call and the actor in front of any error that these functions raise, so their checks give "" as the call.
---@class anim.Look
---@field key? string that name, once it is loaded
---@field keys string[] the actor's other keys that it reads
---@field make fun(actor: anim.Actor, record: anim.ActorRecord) checks and loads
---@field draw fun(canvas: anim.Canvas, actor: anim.Actor, record: anim.ActorRecord, frame: anim.StageFrame)
---@field part? fun(actor: anim.Actor, record: anim.ActorRecord): anim.Frame of a picture: what it shows of its texture
---@field texture? fun(record: anim.ActorRecord): any what it sorts by, unless the actor has `textures`
---@field open? fun(record: anim.ActorRecord, gpu: anim.Gpu) asks for the canvas's objects that it will need
---@field refresh? fun(actor: anim.Actor, record: anim.ActorRecord): boolean? follows live keys; true to open again
---@field perform? fun(actor: anim.Actor, record: anim.ActorRecord, key: "clip"|"dance") in place of a character
---@field line_up? fun(record: anim.ActorRecord, is_3d: boolean, height: number): integer[] places a crowd's members
---@field solid? boolean it places itself; otherwise the canvas's transform is the actor's. `record.solid` overrides it.
---@field billboard? boolean it is a picture, which places itself
---@field blended? fun(actor: anim.Actor, record: anim.ActorRecord): boolean a solid is see-through at full alpha
---@field unit? fun(actor: anim.Actor, record: anim.ActorRecord, default_height?: number): number how long a unit of
---its character is in the world, before `scale`
---@field joint? fun(actor: anim.Actor, record: anim.ActorRecord, index: integer, default_height?: number): ... the
---position and rotation with which a figure shows a joint, before the actor's yaw
---@field never_pushes? boolean so it is given the canvas itself, and not the proxy

---One table, filled afresh for each actor. The common keys of the actor have been checked.
---@class anim.StageFrame
---@field view anim.View the camera's
---@field width number of the picture, in the stage's pixels
---@field height number
---@field glare_source anim.GlareSource as the canvas was last told
---@field follows_canvas boolean the stage has no size of its own
---@field zoom number pixels of the canvas in one of the stage
---@field left number with `top`, the margin that centres the picture, in the stage's pixels
---@field top number
---@field fixed? boolean the canvas's transform is that of `fixed` actors; nil until a draw has set one
---@field is_3d boolean the camera is 3D, and the actor is not `fixed`
---@field measure boolean a mesh is to note its `farthest` in its record
---@field camera_actor any the camera's `actor`, when one was last found for it
---@field shadows anim.Shadows
---@field floors anim.Shadows|false where a mesh is to add its box, since shadows may fall on it
---@field lights any an anim.Lights, or nil
---@field ambient number[]
---@field gpu anim.Gpu
---@field now number on the stage's clock
---@field alpha number the actor's, with its fader and its distance but not its colour's: above 0, and at most 1

local looks = {}

-- stylua: ignore
looks.KEYS = {
  "sheet", "model", "geometry", "figure", "image", "circle", "rectangle", "polygon", "line", "text", "draw", "crowd",
}

---@type table<string, anim.Look>
local loaded = {}

---@param key string
---@return anim.Look
function looks.get(key)
  if not loaded[key] then
    loaded[key] = require(root .. ".stage.looks." .. key)
    loaded[key].key = key
  end
  return loaded[key]
end

return looks
