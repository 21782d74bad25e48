-- Times out the condition waits that only a player could end. A scene is the same in every run, so its
-- waits are known by their number, and a verdict on one holds for all later runs. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local outlook = require(root .. ".time.outlook")

local MOMENT = require(root .. ".time.moment").MOMENT
local WEAK_KEYS = { __mode = "k" }

---@class anim.Verdict
---@field [integer] number for a part that the scene meets by itself, a time by which it has
---@field guessed? boolean there was no looking ahead, so the wait lasts while what led up to it is playing

---@class anim.WaitNote
---@field number integer
---@field deadline number seconds
---@field since number the order of its script's previous condition wait, or 0
---@field is_over? fun(): boolean for a guessed verdict

---@class anim.WaitTrial
---@field number integer of the wait that is held to see whether it ends
---@field alone boolean whether other waits with no verdict time out meanwhile
---@field wait? anim.Wait
---@field held_others? boolean

---@class anim.SceneWaits
---@field verdicts table<integer, anim.Verdict>
---@field trial? anim.WaitTrial during a look ahead
---@field package _notes table<anim.Wait, anim.WaitNote>
---@field package _latest table<anim.ScriptState, number>
---@field package _count integer
local Waits = {}
Waits.__index = Waits

---@type anim.Verdict
local TIMES_OUT = {}

---@return boolean
local function met()
  return true
end

---Gets ready for a run from the start.
function Waits:renew()
  self._notes, self._latest, self._count = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS), 0
  self.trial = nil
end

---@param self anim.SceneWaits
---@param wait anim.Wait
---@param deadline number
---@return anim.WaitNote
local function add_note(self, wait, deadline)
  self._count = self._count + 1
  deadline = outlook.ends_by_itself(wait) and math.huge or deadline
  self._notes[wait] = { number = self._count, deadline = deadline, since = self._latest[wait.script] or 0 }
  self._latest[wait.script] = wait[#wait].order
  return self._notes[wait]
end

---@param group anim.Group
---@param wait anim.Wait
---@param note anim.WaitNote
---@param verdict anim.Verdict
---@param now number
local function carry_out(group, wait, note, verdict, now)
  if verdict.guessed then
    note.is_over = note.is_over or outlook.watch(group, nil, note.since)
    if not note.is_over() then
      return
    end
  end
  for i = 1, #wait do
    if wait[i].condition and now > (verdict[i] or -1) then
      wait[i].condition = met
    end
  end
end

---Call it before each update.
---@param group anim.Group
---@param from number the scene's time before the update
---@param to number and after it
---@param timeout number seconds
---@return integer? number of a wait that needs a verdict first
function Waits:time_out(group, from, to, timeout)
  local waits, trial = outlook.conditions(group), self.trial
  for i = 1, #waits do
    local wait = waits[i]
    local note = wait and (self._notes[wait] or add_note(self, wait, from + timeout))
    if wait and note and to >= note.deadline - MOMENT then
      local verdict = self.verdicts[note.number]
      if verdict then
        carry_out(group, wait, note, verdict, to)
      elseif not trial then
        return note.number
      elseif note.number == trial.number then
        trial.wait = wait
      elseif trial.alone then
        carry_out(group, wait, note, TIMES_OUT, to)
      else
        trial.held_others = true
      end
    end
  end
end

---@return anim.SceneWaits
return function()
  return setmetatable({ verdicts = {} }, Waits)
end
