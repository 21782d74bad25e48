-- A VRM's spring bones and colliders, as tables for a character's `spring` and `collider`. Private.
--
-- VRM defines its springs by what one frame does, so its numbers are taken at 60 frames a second.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local core = require(root .. ".native.core")
local multiply = require(root .. ".rig.rotation").multiply

local NONE, RATE = {}, 60
local MOST_JOINTS, MOST_OFFSET = 2048, 1e6

local function clamp(x, low, high)
  return x > low and math.min(x, high) or low
end

---VRM 0.x names only the root of each chain, and every joint below it swings.
---@param document table
---@param top integer a node
---@param settings table
---@param taken table<integer, boolean>
---@return table[] joints in the form of 1.0
local function joints_below(document, top, settings, taken)
  local nodes, joints, count = { top }, {}, 1
  for i, node in ipairs(nodes) do
    for _, child in ipairs(document.nodes[node + 1].children) do
      if not taken[child] then
        count = count + 1
        nodes[count], taken[child] = child, true
      end
    end
    joints[i] = setmetatable({ node = node }, { __index = settings })
  end
  return joints
end

---The springs of VRM 0.x, in the form of 1.0.
---@param document table
---@param old table
---@return table
local function upgrade(document, old)
  local new, taken = { colliders = {}, colliderGroups = {}, springs = {}, leaves_swing = true }, {}
  for i, group in ipairs(old.colliderGroups or NONE) do
    new.colliderGroups[i] = { colliders = {} }
    for k, collider in ipairs(group.colliders) do
      local at = collider.offset or NONE -- in Unity's axes, which mirror z
      local sphere = { offset = { at.x or 0, at.y or 0, -(at.z or 0) }, radius = collider.radius }
      new.colliderGroups[i].colliders[k] = #new.colliders
      table.insert(new.colliders, { node = group.node, shape = { sphere = sphere } })
    end
  end
  for _, group in ipairs(old.boneGroups or NONE) do
    local down = group.gravityDir -- likewise, and the model has since been turned to face +Z
    group.stiffness, group.gravityDir = group.stiffiness, down and { -(down.x or 0), down.y or 0, down.z or 0 }
    for _, top in ipairs(group.bones) do
      if document.nodes[top + 1] and not taken[top] then
        taken[top] = true
        local joints = joints_below(document, top, group, taken)
        table.insert(new.springs, { joints = joints, center = group.center, colliderGroups = group.colliderGroups })
      end
    end
  end
  return new
end

---@class anim.VrmBody
---@field document table
---@field skeleton anim.Skeleton
---@field matrices anim.Buffer of its stance
---@field metre number
local Body = {}
Body.__index = Body

---@return number[] vector from model space, along the figure's axes
function Body:to_figure(x, y, z)
  local qx, qy, qz, qw = self.skeleton:figure()
  x, y, z = multiply(-qx, -qy, -qz, qw, multiply(x, y, z, 0, qx, qy, qz, qw))
  return { x, y, z }
end

---@param joint integer
---@param v number[] in its space
---@return number[] offset as a collider has it
function Body:offset(joint, v)
  local m, at, sum = self.matrices, 16 * (joint - 1), {}
  for k = 1, 3 do
    sum[k] = (m[at + k] * v[1] + m[at + 4 + k] * v[2] + m[at + 8 + k] * v[3]) / self.metre
    sum[k] = clamp(sum[k], -MOST_OFFSET, MOST_OFFSET)
  end
  return self:to_figure(sum[1], sum[2], sum[3])
end

---@param joint integer
---@param radius number? in its space
---@return number metres
function Body:radius(joint, radius)
  local v = self:offset(joint, { radius or 0, 0, 0 })
  return (radius or 0) > 0 and clamp(math.sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2), 0, 1000) or 0
end

---@param given table
---@return anim.ColliderOptions?
function Body:collider(given)
  local joint, shape = (given.node or -1) + 1, given.shape and (given.shape.sphere or given.shape.capsule)
  if not (shape and self.document.nodes[joint]) then
    return nil
  end
  local origin = { 0, 0, 0 }
  return {
    joint,
    radius = math.max(self:radius(joint, shape.radius), 1e-6), -- one of 0 still keeps off a joint's own
    offset = self:offset(joint, shape.offset or origin),
    tail = not given.shape.sphere and self:offset(joint, shape.tail or origin) or nil,
  }
end

---In VRM a steady push `a` bends each joint by a / (60 × stiffness) from the bone above.
---@param joints table[] parents first
---@param leaves_swing boolean? whether the last has a bone too, as long as the one before
---@return number pull per second squared, that moves the farthest end as far
function Body:pull(joints, leaves_swing)
  local m, bends, strays, most, last = self.matrices, {}, {}, 0, nil
  for _, given in ipairs(joints) do
    local joint, parent = given.node + 1, self.skeleton:parent(given.node + 1)
    local above = bends[parent] and parent or last
    local square = 0
    for k = 13, above and 15 or 0 do
      square = square + (m[16 * (joint - 1) + k] - m[16 * (above - 1) + k]) ^ 2
    end
    strays[joint] = above and strays[above] + math.sqrt(square) * bends[above] or 0
    bends[joint] = (bends[above] or 0) + 1 / (RATE * math.max(given.stiffness or 1, 1e-6))
    most, last = math.max(most, strays[joint] + (leaves_swing and math.sqrt(square) * bends[joint] or 0)), joint
  end
  return 1 / (most > 0 and most or 0.07 * bends[last]) -- VRM gives a lone joint a bone of 7 cm
end

---@param spring table
---@param leaves_swing boolean? or else the last joint only ends the bone before it
---@return anim.SpringOptions?
function Body:chain(spring, leaves_swing)
  local joints, listed = {}, {}
  for _, given in ipairs(spring.joints) do
    if self.document.nodes[(given.node or -1) + 1] and not listed[given.node] then
      joints[#joints + 1], listed[given.node] = given, true
    end
  end
  local count = leaves_swing and #joints or #joints - 1
  if count < 1 then
    return nil
  end
  local chain, drag, x, y, z = { radius = {} }, 0, 0, 0, 0
  for i = 1, count do
    local given = joints[i]
    local down, power = given.gravityDir or { 0, -1, 0 }, RATE * (given.gravityPower or 0) / count
    chain[i], chain.radius[i] = given.node + 1, self:radius(given.node + 1, given.hitRadius)
    drag = drag - RATE * math.log(1 - clamp(given.dragForce or 0.5, 0, 0.99)) / count
    x, y, z = x + power * down[1], y + power * down[2], z + power * down[3]
  end
  local gravity = math.sqrt(x * x + y * y + z * z)
  chain.stiffness, chain.damping, chain.gravity =
    core.chain_options(self:pull(joints, leaves_swing), drag, gravity / self.metre)
  chain.down = gravity > 1e-6 and self:to_figure(x / gravity, y / gravity, z / gravity) or nil
  chain.center = self.document.nodes[(spring.center or -1) + 1] and spring.center + 1 or nil
  return chain
end

---@param spring table
---@param groups table[]
---@param numbers table<integer, integer> each of the file's colliders' place among those that are kept
---@param members table<table, table<integer, boolean>> those of each group so far
---@return integer[] colliders
local function colliders_of(spring, groups, numbers, members)
  local list, listed, seen = {}, {}, {}
  for _, index in ipairs(spring.colliderGroups) do
    local group = groups[index + 1]
    if group and not members[group] then
      members[group] = {}
      for _, collider in ipairs(group.colliders) do
        members[group][numbers[collider + 1] or 0] = true
      end
    end
    for number in pairs(group and not seen[group] and members[group] or NONE) do
      list[#list + 1] = number > 0 and not listed[number] and number or nil
      listed[number], seen[group] = true, true
    end
  end
  table.sort(list)
  return list
end

---@param document table
---@param skeleton anim.Skeleton
---@param note fun(found: any, sentence: string)
---@return anim.SpringOptions[] springs
---@return anim.ColliderOptions[] colliders
return function(document, skeleton, note)
  local extensions, springs, colliders = document.extensions or NONE, {}, {}
  local old = (extensions.VRM or NONE).secondaryAnimation
  local given = extensions.VRMC_springBone or old and upgrade(document, old)
  if not (given and given.springs and given.springs[1]) then
    return springs, colliders
  end
  local body = { document = document, skeleton = skeleton, metre = select(5, skeleton:figure()) }
  setmetatable(body, Body).matrices = skeleton:pose("stance"):matrices()
  local numbers, members, joints = {}, {}, 0
  for i, each in ipairs(given.colliders) do
    local collider, full = body:collider(each), #colliders == core.max_colliders
    note(collider and full, ("Only the first %d of the VRM's colliders are used."):format(core.max_colliders))
    if collider and not full then
      colliders[#colliders + 1], numbers[i] = collider, #colliders + 1
    end
  end
  for _, spring in ipairs(given.springs) do
    joints = joints + #spring.joints
    note(joints > MOST_JOINTS, ("Only the first %d of the VRM's spring joints swing."):format(MOST_JOINTS))
    local chain = joints <= MOST_JOINTS and body:chain(spring, given.leaves_swing)
    if chain then
      springs[#springs + 1], chain.colliders = chain, colliders_of(spring, given.colliderGroups, numbers, members)
    end
  end
  return springs, colliders
end
