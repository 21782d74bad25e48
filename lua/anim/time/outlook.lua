-- What is still to come in a group, for a scene that has to know when it is over. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local chains = require(root .. ".time.chain")
local groups = require(root .. ".time.group")
local ordered_set = require(root .. ".base.ordered_set")
local tasks = require(root .. ".time.task")

local outlook = {}

---@param group anim.Group
---@return boolean
function outlook.has_scripts(group)
  return next(groups.state_of(group).scripts) ~= nil
end

---@param chain anim.Chain
---@return boolean whether time alone will end one of its steps that are under way
local function is_ending(chain)
  for _, task in ipairs(chains.tasks(chain)) do
    if tasks.will_end(task) then
      return true
    end
  end
  return false
end

---Notes the chains and players that are under way now, and that have an end.
---@param group anim.Group
---@param except? any a player to leave out
---@return fun(): boolean over tells whether they have all come to it
function outlook.watch(group, except)
  local pending = {}
  for _, task in ipairs(groups.tasks(groups.state_of(group))) do
    pending[#pending + 1] = not (except and task.source and task.target == except) and chains.of(task) or nil
  end
  return function()
    while pending[1] and not is_ending(pending[#pending]) do
      pending[#pending] = nil
    end
    return pending[1] == nil
  end
end

---@param group anim.Group
---@return (anim.Wait|false)[] waits those for a condition, in the order in which they began
function outlook.conditions(group)
  return (ordered_set.walk(groups.state_of(group).polled))
end

---Whether it is a `wait_any` of which some other part will be over in its own time.
---@param wait anim.Wait
---@return boolean
function outlook.ends_by_itself(wait)
  local open, finite = 0, false
  for _, part in ipairs(wait) do
    local chain = part.awaited --[[@as anim.Chain?]]
    if not part.over then
      open, finite = open + 1, finite or part.sleep ~= nil or chain ~= nil and chain.count ~= nil and is_ending(chain)
    end
  end
  return finite and wait.left < open
end

return outlook
