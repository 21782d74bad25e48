---@meta
-- Types of the stage and its actors, which load when first used.

---@class anim
local anim = {}

---The user's own table. Every field but `name`, `enter` and `textures` is live.
---@class anim.Actor
---@field name? string
---@field x? number
---@field y? number
---@field z? number
---@field angle? number radians, clockwise in the picture
---@field yaw? number radians about Y
---@field scale? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field color? number[] of a shape or a text, or the tint of a picture
---@field alpha? number
---@field visible? boolean
---@field layer? number higher is drawn later
---@field fixed? boolean in the picture's pixels, whatever the camera does
---@field glare? boolean whether it feeds the stage's glare; by default all does but a model's surfaces
---@field radius? number makes it fade with its distance from the camera
---@field enter? number seconds after it is added at which it appears
---@field leave? number seconds after it is added at which it leaves
---@field motion? any a player that gives x and y, or `{ path, seconds, option = value }`
---@field flipbook? any an anim.Flipbook or its table
---@field fader? any an anim.Fader or its options
---@field character? any an anim.Character, or a skeleton, a model or a model's file to make one from
---@field clip? any for `character:play`, or `{ clip, option = value }`; false stops it
---@field dance? any a routine, its table or a built-in name, or `{ routine, option = value }`; false stops it
---@field textures? (string|anim.Image)[] one for each texture frame of the flipbook
---@field update? fun(actor: anim.Actor, dt: number, stage: anim.Stage)
---@field data? any the user's own
---@field circle? number a radius
---@field rectangle? [number, number]
---@field polygon? number[]
---@field line? any `{x, y, x, y, ...}`, a path or its tuples
---@field width? number of a line
---@field text? string|number
---@field size? number of a text
---@field align? "left"|"center"|"right"
---@field image? string|anim.Image
---@field sheet? any a file's name, an anim.Sheet or the table of a grid
---@field tag? any for `sprite:play`, or `{ tag, option = value }`
---@field sprite? anim.Sprite made for an actor with a sheet
---@field origin? [number, number] the share of its width and height that is at its place; the centre by default
---@field filter? "linear"|"nearest"
---@field figure? true|anim.FigureOptions
---@field draw? fun(canvas: anim.Canvas, actor: anim.Actor, seconds: number)
---@field model? any a file's name or a model
---@field geometry? table[] a mesh for each geometry frame of the flipbook

---@class anim.StageOptions
---@field size? [number, number] of the picture, which is scaled to fit the canvas; by default the canvas's own
---@field background? number[] without it, the canvas is not cleared
---@field camera? anim.Camera
---@field lights? any an anim.Lights, or a list of lights
---@field ambient? number[]
---@field bands? anim.Bands|anim.BandRow[] for distance fades
---@field layers? table<number, { sort: "texture"|"y"|"added" }>
---@field textures? any[] images or sheets, each drawn over those before it in its layer
---@field glare? anim.GlareOptions|boolean
---@field actors? anim.Actor[]
---@field timeline? anim.TimelineStep[]|anim.Timeline a target may be an actor's name, "camera" or "glare"
---@field script? fun(stage: anim.Stage)
---@field folder? string what the names of files go from

---Checks an actor's table and loads its design.
---@param actor anim.Actor
---@return anim.Actor actor the same table
function anim.actor(actor) end

---@param options? anim.StageOptions
---@return anim.Stage
function anim.stage(options) end
