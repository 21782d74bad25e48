-- A clip with its left and right swapped, and the pairs of joints that this takes. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local ascii_lower = require(root .. ".base.ascii_lower")
local core = require(root .. ".native.ffi.init")
local rotation = require(root .. ".rig.rotation")

local LIMBS = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" }
---Two joints are mirror images if they miss that by under this share of the distance between them.
local MISS = 0.25

---@return table<integer, integer[]> children by joint; those of 0 are the roots
local function children_of(skeleton)
  local children = {}
  for joint = 0, skeleton:count() do
    children[joint] = {}
  end
  for joint = 1, skeleton:count() do
    table.insert(children[skeleton:parent(joint) or 0], joint)
  end
  return children
end

---@return table<integer, integer> partners of the limbs' joints, and of those above them, such as collar bones
local function pair_by_role(skeleton)
  local partners = {}
  for _, limb in ipairs(LIMBS) do
    local left, right = core.role_joint(skeleton, limb .. "_l"), core.role_joint(skeleton, limb .. "_r")
    while left and right and not (partners[left] or partners[right]) do
      partners[left], partners[right] = right, left
      left, right = skeleton:parent(left), skeleton:parent(right)
    end
  end
  return partners
end

---@return string name in lower case, with one mark for whichever side it names
local function without_side(name)
  name = ascii_lower((name:gsub("(%l)(%u)", "%1 %2"):gsub("^([LR])(%u)", "%1 %2")))
  return (name:gsub("left", "|"):gsub("right", "|"):gsub("%f[%a][lr]%f[%A]", "|"))
end

---@return fun(a: integer, b: integer): number? miss how far they are from being partners; nil if too far
local function judge(skeleton)
  local stance, points, names = skeleton:pose("stance"), {}, {}
  local qx, qy, qz, qw = skeleton:figure()
  for joint = 1, skeleton:count() do
    local x, y, z = stance:world(joint)
    points[joint], names[joint] =
      { rotation.turn(-qx, -qy, -qz, qw, x, y, z) }, without_side(skeleton:name(joint) or "")
  end
  local middle = points[core.role_joint(skeleton, "hips") or 1][1]
  return function(a, b)
    local p, q = points[a], points[b]
    local miss = math.sqrt((p[1] + q[1] - 2 * middle) ^ 2 + (p[2] - q[2]) ^ 2 + (p[3] - q[3]) ^ 2)
    if names[a] == names[b] and names[a]:find("|", 1, true) then
      return -1 / (1 + miss) -- before any that only a place suggests
    end
    return miss < MISS * math.abs(p[1] - q[1]) and miss or nil
  end
end

---Pairs joints by role, then by name, then by place, among the children of joints that are partners. One in the middle
---is its own partner, and one that only a side has, such as a weapon's, has none.
---@param skeleton anim.Skeleton
---@return table<integer, integer> partners
local function pair(skeleton)
  local partners, children, miss_of, queue = pair_by_role(skeleton), children_of(skeleton), judge(skeleton), { 0 }
  partners[0] = 0
  for _, parent in ipairs(queue) do
    local own, others, found = children[parent], children[partners[parent]] or {}, {}
    for _, a in ipairs(own) do
      for _, b in ipairs(partners[a] and {} or others) do
        local miss = a ~= b and not partners[b] and miss_of(a, b)
        found[#found + 1] = miss and { miss = miss, order = #found, a, b } or nil
      end
    end
    table.sort(found, function(p, q)
      return p.miss < q.miss or p.miss == q.miss and p.order < q.order
    end)
    for _, each in ipairs(found) do
      if not (partners[each[1]] or partners[each[2]]) then
        partners[each[1]], partners[each[2]] = each[2], each[1]
      end
    end
    for _, joint in ipairs(own) do
      partners[joint], queue[#queue + 1] = partners[joint] or partners[parent] == parent and joint or nil, joint
    end
  end
  return partners
end

---@type table<anim.Skeleton, anim.Buffer>
local plans = setmetatable({}, { __mode = "k" })

---@param skeleton anim.Skeleton
---@return anim.Buffer
local function plan_of(skeleton)
  if not plans[skeleton] then
    local partners, plan = pair(skeleton), core.buffer(core.mirror_plan_size * skeleton:count())
    for joint = 1, skeleton:count() do
      plan[(joint - 1) * core.mirror_plan_size + 1] = (partners[joint] or 0) - 1
    end
    core.mirror_plan(skeleton, plan)
    plans[skeleton] = plan
  end
  return plans[skeleton]
end

---The pose is mirrored before the clip as well as after it, so joints with no keys stay as they are.
---@class anim.MirroredClip: anim.Playable
---@field clip anim.Clip
---@field plan anim.Buffer
local Mirrored = {}
Mirrored.__index = Mirrored

local mirror_pose = core.mirror_pose

function Mirrored:apply(pose, seconds)
  mirror_pose(pose, self.plan)
  mirror_pose(self.clip:apply(pose, seconds), self.plan)
  return pose
end

function Mirrored:add(pose, seconds)
  mirror_pose(pose, self.plan)
  mirror_pose(self.clip:add(pose, seconds), self.plan)
  return pose
end

---Held weakly at both ends, since each refers to its key. What plays one keeps it alive.
---@type table<anim.Clip, anim.MirroredClip>
local made = setmetatable({}, { __mode = "kv" })

---@param clip anim.Clip
---@return anim.MirroredClip
return function(clip)
  local skeleton = clip.skeleton
  local mirrored = made[clip]
    or setmetatable({ clip = clip, duration = clip.duration, skeleton = skeleton, plan = plan_of(skeleton) }, Mirrored)
  made[clip] = mirrored
  return mirrored
end
