---@meta
-- Types of the calls for tweens, timelines and scripts, which are made when they are first used.

---@class anim
local anim = {}

---Numbers by field, in tables nested as the target's are; or floats, for a buffer. A list in the place of a number
---is keyframes, and may have `times` and `smooth`.
---@alias anim.TweenGoal table|anim.Floats

---Seconds, something that ends, or a condition that is tried once in each update.
---@alias anim.Awaitable number|anim.Handle|anim.Action|anim.Player|anim.Script|fun(): any

---The last argument of a wait. It may also list things to wait for.
---@class anim.WaitOptions
---@field [integer] anim.Awaitable
---@field skip? boolean false has `script:skip` halt here

---One step of a timeline. Its items are a target, seconds and a goal, as far as its kind takes them;
---or a player, and the seconds to cut it to.
---@class anim.TimelineStep
---@field [integer] any
---@field at? number|string seconds, a label, "<" or ">"; a string may end in "+=seconds" or "-=seconds"
---@field each? any[] targets, in place of the first item
---@field stagger? number seconds between the starts of those
---@field ease? anim.Easing `quad_out` by default, and `linear` for `typewrite`
---@field from? table start values of a tween
---@field relative? boolean whether a tween's goal is a change from its start values
---@field wait? number seconds
---@field label? string
---@field call? fun(timeline: anim.Timeline)
---@field set? table values of any type, by field
---@field path? anim.Path|anim.PathData
---@field orient? boolean|number has a path set `angle` too; a number is added to the heading
---@field bounce? boolean as for anim.motion
---@field area? number[] as for anim.motion
---@field size? number[] as for anim.motion
---@field snap? boolean as for anim.motion
---@field sound? string a file, with the options of `stage:sound`
---@field typewrite? string
---@field field? string where `typewrite` writes; "text" by default
---@field rate? number characters a second; 30 by default
---@field dance? anim.Routine|anim.RoutineData its target is a pose
---@field clip? anim.Clip its target is a pose
---@field fade? number seconds over which a dance comes in, and goes out

---Moves numbers from where they are at its start to a goal. The default easing is `quad_out`.
---@param target any a table, a userdata, an FFI struct or a buffer
---@param seconds number
---@param goal anim.TweenGoal
---@return anim.Handle
function anim.to(target, seconds, goal) end

---Writes `start` at once, and tweens back to the values that the target had.
---@param target any
---@param seconds number
---@param start anim.TweenGoal
---@return anim.Handle
function anim.from(target, seconds, start) end

---A tween with start values of its own, which it writes at once, even with a delay.
---@param target any
---@param seconds number
---@param start anim.TweenGoal
---@param goal anim.TweenGoal
---@return anim.Handle
function anim.from_to(target, seconds, start, goal) end

---Tweens a number, and hands each value to a function.
---@param from number
---@param to number
---@param seconds number
---@param fn fun(value: number)
---@return anim.Handle
function anim.value(from, to, seconds, fn) end

---Reveals a text in a field, by whole UTF-8 characters.
---@param target any
---@param field string|number
---@param text string
---@param rate? number characters a second; 30 by default
---@return anim.Handle
function anim.typewrite(target, field, text, rate) end

---Sets `x` and `y`, and on a 3D path `z`, as a motion gives them. The default easing is `linear`.
---@param target any
---@param seconds number
---@param path anim.Path|anim.PathData
---@param options? anim.MotionOptions all but `timebase`
---@return anim.Handle
function anim.follow(target, seconds, path, options) end

---Calls a function once, after a time.
---@param seconds number
---@param fn fun(timer: anim.Handle)
---@return anim.Handle
function anim.timer(seconds, fn) end

---Calls a function at each multiple of a period, until it is stopped.
---@param seconds number above 0
---@param fn fun(timer: anim.Handle)
---@return anim.Handle
function anim.every(seconds, fn) end

---Stops chains where they stand, with no callbacks.
---@param what any a target, a tag, an id, a handle, a player or a script
function anim.stop(what) end

---Plays chains to their ends at once, with their callbacks.
---@param what any a target, a tag, an id, a handle or a player
function anim.finish(what) end

---Stops every tween, timer, player and script of the group.
function anim.clear() end

---Has the group update a player until it is done.
---@generic T
---@param player T a player, a character, a beat, or a table with `update`, `seek`, `duration` and `done`
---@return T player
function anim.add(player) end

---Runs a function as a coroutine, at once, up to its first wait.
---@param fn fun(script: anim.Script)
---@return anim.Script
function anim.script(fn) end

---Moves the default group on.
---@param dt number seconds, not negative
function anim.update(dt) end

---Makes a world of tweens, timers, players and scripts, with a clock of its own.
---@param options? { exact: boolean? } with `exact = false`, a callback may see other targets a frame old
---@return anim.Group
function anim.group(options) end

---In a script, waits until all of its arguments are over.
---@param ... anim.Awaitable|anim.WaitOptions
function anim.wait(...) end

---In a script, waits until one of its arguments is over. The others go on.
---@param ... anim.Awaitable|anim.WaitOptions
---@return integer index of that one
function anim.wait_any(...) end

---Whether a script or a timeline is being skipped.
---@return boolean
function anim.skipping() end

---Makes a player from a list of steps. It reads their start values now.
---@param steps anim.TimelineStep[]|{ tempo: anim.Tempo|anim.TempoData } with a `tempo`, their times are in its beats
---@return anim.Timeline
function anim.timeline(steps) end

---@class anim.Group
local Group = {}

---Writes `start` at once, and tweens back to the values that the target had.
---@param target any
---@param seconds number
---@param start anim.TweenGoal
---@return anim.Handle
function Group:from(target, seconds, start) end

---A tween with start values of its own, which it writes at once, even with a delay.
---@param target any
---@param seconds number
---@param start anim.TweenGoal
---@param goal anim.TweenGoal
---@return anim.Handle
function Group:from_to(target, seconds, start, goal) end

---Tweens a number, and hands each value to a function.
---@param from number
---@param to number
---@param seconds number
---@param fn fun(value: number)
---@return anim.Handle
function Group:value(from, to, seconds, fn) end

---Reveals a text in a field, by whole UTF-8 characters.
---@param target any
---@param field string|number
---@param text string
---@param rate? number characters a second; 30 by default
---@return anim.Handle
function Group:typewrite(target, field, text, rate) end

---Sets `x` and `y`, and on a 3D path `z`, as a motion gives them. The default easing is `linear`.
---@param target any
---@param seconds number
---@param path anim.Path|anim.PathData
---@param options? anim.MotionOptions all but `timebase`
---@return anim.Handle
function Group:follow(target, seconds, path, options) end

---Calls a function once, after a time.
---@param seconds number
---@param fn fun(timer: anim.Handle)
---@return anim.Handle
function Group:timer(seconds, fn) end

---Calls a function at each multiple of a period, until it is stopped.
---@param seconds number above 0
---@param fn fun(timer: anim.Handle)
---@return anim.Handle
function Group:every(seconds, fn) end

---Stops chains where they stand, with no callbacks.
---@param what any a target, a tag, an id, a handle, a player or a script
function Group:stop(what) end

---Plays chains to their ends at once, with their callbacks.
---@param what any a target, a tag, an id, a handle or a player
function Group:finish(what) end

---Stops every tween, timer, player and script of the group.
function Group:clear() end

---Has the group update a player until it is done.
---@generic T
---@param player T a player, a character, a beat, or a table with `update`, `seek`, `duration` and `done`
---@return T player
function Group:add(player) end

---Runs a function as a coroutine, at once, up to its first wait.
---@param fn fun(script: anim.Script)
---@return anim.Script
function Group:script(fn) end
