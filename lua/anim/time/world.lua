-- The shapes that the files of the scheduler share. Private.

---What a group keeps. For C, its array part has `_agenda`, `_steps` and `_sheets` again.
---@class anim.World
---@field [integer] any
---@field _now number the moment being handled; between updates, the same as `_goal`
---@field _goal number the time that the updates so far add up to
---@field _carry number what rounding has dropped from `_goal`
---@field _shown number|false the moment whose values are in the fields
---@field _rate number
---@field _paused boolean
---@field _left number seconds of this update that a pause has cut off
---@field _cleared boolean whether it was cleared, and no update has gone on since
---@field _count integer steps and scripts under way, but for seeds
---@field _peak integer the most that `_count` has been with a new script, since memory was last given back
---@field _called number callbacks so far
---@field _spare_writes integer how many more callbacks may have all fields written, in a busy update
---@field _exact boolean
---@field _in_hand anim.Step|false whose event is being handled; an error leaves it here
---@field _unsettled anim.Step|false likewise, one that is being given its event or its lanes
---@field _is_default? boolean
---@field _agenda userdata see src/core/time/agenda.h
---@field _steps table<integer, anim.Step|false> by the agenda's ids: all that are fresh, delayed or running
---@field _sheets anim.LaneSheet[]
---@field _calls anim.Line callbacks that are due now
---@field _drawn anim.Step[] steps that Lua writes, and that own their fields
---@field _players anim.Step[] steps that may write anything
---@field _watched anim.Step[] steps with an onupdate
---@field _polled anim.Wait[] waits for a condition
---@field _stale boolean whether those four lists hold any that are done
---@field _on table<any, anim.Step|anim.Hub> by target; it has no seeds
---@field _tags table<any, { chains: table<anim.Chain, boolean>, count: integer }>
---@field _ids table<any, anim.Chain>
---@field _scripts table<anim.Script, boolean>
---@field _chain_tween fun(self: anim.World, before: anim.Step, target: any, seconds: any, goal: any): anim.Handle

---First in, first out.
---@class anim.Line
---@field [integer] any
---@field head integer
---@field tail integer

---One tween, timer or driven player. Its own time is 0 when it starts, after its delay.
---Its array part holds its fields; see layout.lua.
---@class anim.Step
---@field [integer] any
---@field _group anim.World
---@field _order number of creation
---@field _state integer
---@field _event integer|false the id of its next event
---@field _start number the group's time at its own time 0, at this pace
---@field _pace number its seconds to one of the group's; 0 while paused
---@field _held number its own time, while paused
---@field _shown number|false the group's time when it last wrote its values
---@field _target any
---@field _size integer the length of its array part
---@field _duration number of one pass
---@field _delay number
---@field _passes number
---@field _mirror integer -1 for ping-pong, else 1
---@field _ease fun(t: number): number
---@field _native boolean whether C can run `_ease`, and its values can be stored in bulk
---@field _weight integer what it adds to the group's count
---@field _roster? "_drawn"|"_players" the list that has it write its values
---@field _chain? anim.Chain
---@field _then? anim.Step[] the steps that follow it
---@field _script? anim.Script the script that started it
---@field _others? any[] more tables than its target, whose fields it holds
---@field _stopped? boolean
---@field _runner? anim.Runner its place in a finish or a skip
---@field _fn? function what a timer or a value calls
---@field _onstart? function[]
---@field _onupdate? function[]
---@field _oncomplete? function[]
---@field _open fun(self: anim.Step): string? it starts; gives a reason if it cannot
---@field _write fun(self: anim.Step, elapsed: number)
---@field _due fun(self: anim.Step): number its own time at its next event
---@field _tick fun(self: anim.Step): boolean? true if the event that has come is not its end
---@field _retimed fun(self: anim.Step)
---@field _close fun(self: anim.Step, ended: boolean) lets go; if it has ended, writes its last values
---@field _endless fun(self: anim.Step): boolean
---@field _cut fun(self: anim.Step) gives an endless step an end

return {
  -- The states of a step.
  WAITING = 1, -- for the step before it
  FRESH = 2, -- made, and still open to set-up
  DELAYED = 3,
  RUNNING = 4,
  DONE = 5,

  ---seed.lua fills this in, for the files that it needs and that need it.
  ---@class anim.Seeds
  seeds = {},

  ---Past this many steps, a callback no longer has every one of them brought up to its own moment.
  CROWDED = 512,

  ---The script that owns what is started now, the finish or skip that is under way, and a count of
  ---the turns that scripts have had.
  ---@type { script: anim.Script|false, hurry: anim.Hurry|false, turns: number }
  context = { script = false, hurry = false, turns = 0 },
}
