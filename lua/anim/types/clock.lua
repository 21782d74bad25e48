---@meta
-- Types of the frame clock, damp and shake, which C implements, and of anim.beat and anim.tempo.

---@class anim
local anim = {}

---Counts frames at an exact rate.
---@class anim.Clock
local Clock = {}

---@param rate number|string frames a second: 30, 29.97 or "30000/1001"
---@param options? { max_frames: integer? } the most frames to catch up after a stall
---@return anim.Clock
function anim.clock(rate, options) end

---@return integer milliseconds to wait for the next frame: 33, 33, 34, ... at 30
function Clock:next_ms() end

---@param dt number seconds
---@return integer frames that fall due
---@return number fraction of the next, at least 0 and below 1
function Clock:advance(dt) end

---@param seconds number
---@return integer frame from 0
function Clock:frame(seconds) end

---@param frame integer from 0
---@return number seconds at which it starts
function Clock:seconds(frame) end

---@param frame integer from 0
---@return string timecode "00:01:00:00", or "00:01:00;02" at 29.97 and 59.94
function Clock:timecode(frame) end

---Sleeps until the next frame's deadline. Deadlines count from the first call.
function Clock:wait() end

---@return number rate
---@return integer numerator
---@return integer denominator
function Clock:rate() end

---Makes the clock as it was when new.
---@return anim.Clock self
function Clock:reset() end

---@class anim.BeatOptions
---@field bpm? number 120
---@field offset? number the position of the first beat, in seconds; 0
---@field tempo? anim.Tempo|anim.TempoData a map to follow, in place of `bpm` and `offset`
---@field length? number of a track that loops, in seconds
---@field position? fun(): number? gives the position of the music, where `update` is not given one

---@param options? anim.BeatOptions
---@return anim.Beat
function anim.beat(options) end

---@param data anim.TempoData|anim.Tempo
---@return anim.Tempo
function anim.tempo(data) end

---Reads the tempo, metre and markers of a MIDI file.
---@param file string
---@return anim.Tempo
function anim.load_tempo(file) end

---@param bytes string of a MIDI file
---@return anim.Tempo
function anim.parse_tempo(bytes) end

---Moves a value toward a goal, by half of the way in each half-life.
---@param value number
---@param goal number
---@param half_life number seconds; 0 gives the goal
---@param dt number seconds
---@return number
function anim.damp(value, goal, half_life, dt) end

---@class anim.ShakeOptions
---@field amplitude? number the largest offset on each axis; 10
---@field angle? number the largest turn, in radians; amplitude / 200
---@field frequency? number swings to and fro in a second; 12
---@field decay? number level lost in a second; 1
---@field seed? number 0

---@class anim.Shake
local Shake = {}

---@param options? anim.ShakeOptions
---@return anim.Shake
function anim.shake(options) end

---@param amount number added to the level, which stops at 1
---@return anim.Shake self
function Shake:add(amount) end

---@param dt number seconds
---@return number dx
---@return number dy
---@return number angle
function Shake:update(dt) end

---Brings the shake to rest at once.
---@return anim.Shake self
function Shake:stop() end

---@return boolean at_rest
function Shake:done() end
