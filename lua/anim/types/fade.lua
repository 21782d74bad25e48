---@meta
-- Types of fades and faders, which C implements. `clamp` is to 0..1.

---@class anim
local anim = {}

---@class anim.fade
anim.fade = {}

---Distance bands, from `anim.fade.bands`.
---@class anim.Bands

---@class anim.BandRow
---@field radius number the largest object that this band takes
---@field start number how far from the object's edge the fade begins
---@field range number the distance over which it goes from 1 to 0

---The appear curve: `from + (to - from) * clamp(t)^3`.
---@param from number
---@param to number
---@param t number
---@return number
function anim.fade.ramp(from, to, t) end

---The leave curve: a smoothstep of `clamp((1 - t) * start)`.
---@param start number the alpha that it begins from
---@param t number
---@return number alpha
function anim.fade.teardown(start, t) end

---@param rows anim.BandRow[] an object takes the first whose radius it does not exceed
---@return anim.Bands
function anim.fade.bands(rows) end

---@param radius number with the object's scale
---@param distance number horizontal, to the centre of its bounds
---@param bands? anim.Bands
---@return number alpha
function anim.fade.distance(radius, distance, bands) end

---@param radius number
---@param bands? anim.Bands
---@return number? near where the fade leaves 1; nil when it never fades
---@return number? far where it reaches 0
function anim.fade.band(radius, bands) end

---Writes the distance fade of each sphere, as a camera at `x`, `z` sees it.
---@param spheres anim.Floats `x, z, radius` triples
---@param x number
---@param z number
---@param out anim.Floats at least a float for each sphere
---@param bands? anim.Bands
---@return anim.Floats out
function anim.fade.distances(spheres, x, z, out, bands) end

---How to draw an object of this alpha.
---@param alpha number
---@return "cull"|"blend"|"cutout"
function anim.fade.mode(alpha) end

---Whether the product of the two alphas reaches the cutoff.
---@param texel_alpha number
---@param alpha number
---@param cutoff? number 224/255 by default
---@return boolean
function anim.fade.passes(texel_alpha, alpha, cutoff) end

---@class anim.FaderOptions
---@field pending? boolean unseen until `appear`
---@field parent? anim.Fader
---@field handoff? boolean the leave curve starts from the appear ramp's value
---@field appear? number seconds; 2 by default
---@field teardown? number seconds; 2 by default
---@field min_alpha? number an object that has appeared less than this goes at once; 0.01 by default

---One object's composed opacity.
---@class anim.Fader
local Fader = {}

---@param options? anim.FaderOptions
---@return anim.Fader
function anim.fader(options) end

---Starts the appear ramp from 0. After `despawn` it changes nothing.
---@param now number seconds
---@return anim.Fader self
function Fader:appear(now) end

---Starts the leave curve. A second call changes nothing.
---@param now number seconds
---@return anim.Fader self
function Fader:despawn(now) end

---Sets the factor for the game's own fade, such as stealth.
---@param alpha number
---@return anim.Fader self
function Fader:declare(alpha) end

---Sets the factor for a camera that is too close.
---@param alpha number
---@return anim.Fader self
function Fader:feather(alpha) end

---Sets the factor for distance, as `anim.fade.distance` gives it.
---@param radius number
---@param distance number
---@param bands? anim.Bands
---@return anim.Fader self
function Fader:distance(radius, distance, bands) end

---Sets a finished value, which wins over all its own factors.
---@param alpha? number nil takes it back
---@return anim.Fader self
function Fader:publish(alpha) end

---@param parent? anim.Fader nil detaches it
---@return anim.Fader self
function Fader:attach(parent) end

---From now on it reads 1, is gone, and ends any walk that reaches it.
function Fader:destroy() end

---Its own alpha times its parents', over at most 8 faders in all.
---@param now number seconds
---@return number alpha
function Fader:alpha(now) end

---Whether its own leave curve has ended, so that the object can be dropped.
---@param now number seconds
---@return boolean
function Fader:gone(now) end
