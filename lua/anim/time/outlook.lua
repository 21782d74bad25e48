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
---@param since? number leaves out those that were made before this order
---@return fun(): boolean over tells whether they have all come to it
function outlook.watch(group, except, since)
  local pending = {}
  for _, task in ipairs(groups.tasks(groups.state_of(group))) do
    local left_out = except and task.source and task.target == except or since and task.order < since
    pending[#pending + 1] = not left_out and chains.of(task) or nil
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

---@param group anim.Group
---@return boolean whether nothing is under way in it but one wait for a condition
function outlook.has_only_a_wait(group)
  local count = 0
  for _, wait in ipairs(outlook.conditions(group)) do
    count = count + (wait and 1 or 0)
  end
  return count <= 1 and #groups.tasks(groups.state_of(group)) == 0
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
