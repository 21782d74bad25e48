-- Finds collar bones, toes and fingers, which lie beside limbs that are already known. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local naming = require(root .. ".rig.naming")
local tree = require(root .. ".rig.tree")

local FINGERS = { "thumb", "index", "middle", "ring", "little" }
-- stylua: ignore
local FINGER_WORDS = {
  thumb = "thumb", index = "index", pointer = "index", middle = "middle", mid = "middle", ring = "ring",
  little = "little", pinky = "little", pinkie = "little",
}
local PALM_WORDS = { palm = true, metacarpal = true, carpal = true, meta = true, base = true }
local TOE_WORDS = { toe = true, toes = true, toebase = true, ball = true }
-- stylua: ignore
local HELPER_WORDS = {
  ["end"] = true, nub = true, leaf = true, tip = true, endsite = true, heel = true, ik = true, twist = true,
  socket = true, slot = true,
}
local FINGER_JOINTS = 3
-- How far below a hand a finger may start.
local DEEPEST_FINGER = 3

---@class anim.Extremities
---@field rig anim.Rig
---@field children integer[][] bones, without the nodes that only show a mesh or end a chain
---@field found table<string, integer?>

---@generic T
---@param name string|false
---@param words table<string, T>
---@return T?
local function word_in(name, words)
  for word in naming.words(name) do
    if words[word] then
      return words[word]
    end
  end
end

---@param rig anim.Rig
---@return integer[][]
local function list_children(rig)
  local children = {}
  for joint = 1, #rig.names do
    children[joint] = {}
  end
  for joint, name in ipairs(rig.names) do
    if rig.parents[joint] and not rig.meshes[joint] and not word_in(name, HELPER_WORDS) then
      table.insert(children[rig.parents[joint]], joint)
    end
  end
  return children
end

---The first joint on the way to an upper arm that leads to no other role.
---@param body anim.Extremities
---@param side string
---@return integer?
local function find_collar(body, side)
  local parents, arm, shared = body.rig.parents, body.found["upper_arm" .. side], {}
  if not (arm and body.found.hips and tree.path(parents, body.found.hips, arm)) then
    return nil
  end
  for _, role in ipairs({ "hips", "spine1", "spine2", "spine3", "neck", "head", "upper_arm_l", "upper_arm_r" }) do
    local joint = body.found[role] ~= arm and body.found[role]
    while joint do
      shared[joint], joint = true, parents[joint]
    end
  end
  local collar = arm
  while not shared[parents[collar]] do
    collar = parents[collar]
  end
  return collar ~= arm and collar or nil
end

---@param body anim.Extremities
---@param foot integer?
---@return integer?
local function find_toes(body, foot)
  local children = body.children[foot] or {}
  for _, child in ipairs(children) do
    for _, joint in ipairs({ child, body.children[child][1] }) do
      if word_in(body.rig.names[joint], TOE_WORDS) then
        return joint
      end
    end
  end
  return #children == 1 and children[1] or nil
end

---@param body anim.Extremities
---@param joint integer
---@return integer[] chain of up to one more joint than a finger has
local function chain_from(body, joint)
  local chain = { joint }
  while #chain <= FINGER_JOINTS and body.children[chain[#chain]][1] do
    chain[#chain + 1] = body.children[chain[#chain]][1]
  end
  return chain
end

---Lists the chains below a hand, past the bones of its palm.
---@param body anim.Extremities
---@param joint integer
---@param depth integer
---@param named table<string, integer[]> by finger
---@param nameless integer[][]
local function list_fingers(body, joint, depth, named, nameless)
  for _, child in ipairs(body.children[joint]) do
    local name = body.rig.names[child]
    local finger = word_in(name, FINGER_WORDS)
    local in_palm = finger ~= "thumb" and word_in(name, PALM_WORDS) or not finger and body.children[child][2]
    if in_palm and depth < DEEPEST_FINGER then
      list_fingers(body, child, depth + 1, named, nameless)
    elseif finger then
      named[finger] = named[finger] or chain_from(body, child)
    elseif body.children[child][1] then
      nameless[#nameless + 1] = chain_from(body, child)
    end
  end
end

---Sorts chains by how far they start from a joint.
---@param rest anim.Pose
---@param chains integer[][]
---@param joint integer
local function sort_from(rest, chains, joint)
  local x, y, z = rest:world(joint)
  local distances = {}
  for _, chain in ipairs(chains) do
    local a, b, c = rest:world(chain[1])
    local square = (a - x) ^ 2 + (b - y) ^ 2 + (c - z) ^ 2
    distances[chain] = square == square and square or 0
  end
  table.sort(chains, function(a, b)
    return distances[a] < distances[b] or distances[a] == distances[b] and a[1] < b[1]
  end)
end

---With no names to go by, the thumb starts nearest to the wrist, and the others follow it in a row.
---@param body anim.Extremities
---@param hand integer
---@param named table<string, integer[]>
---@param nameless integer[][]
local function name_by_shape(body, hand, named, nameless)
  local rest = body.rig.bare:pose()
  if not named.thumb then
    sort_from(rest, nameless, hand)
    named.thumb = table.remove(nameless, 1)
  end
  sort_from(rest, nameless, named.thumb[1])
  for i = 2, #FINGERS do
    named[FINGERS[i]] = nameless[i - 1]
  end
end

---@param body anim.Extremities
---@param side string
local function find_fingers(body, side)
  local hand, named, nameless = body.found["hand" .. side] or body.found["forearm" .. side], {}, {}
  if not hand then
    return
  end
  list_fingers(body, hand, 1, named, nameless)
  -- One nameless chain may as well be a sword.
  if not (named.index or named.middle) and #nameless >= (named.thumb and 1 or 2) then
    name_by_shape(body, hand, named, nameless)
  end
  for finger, chain in pairs(named) do
    for i = 1, FINGER_JOINTS do
      body.found[finger .. i .. side] = chain[i]
    end
  end
end

---@param rig anim.Rig
---@param found table<string, integer?> joints by role, which it adds to
return function(rig, found)
  local body = { rig = rig, children = list_children(rig), found = found }
  for _, side in ipairs({ "_l", "_r" }) do
    found["collar" .. side] = find_collar(body, side)
    found["toes" .. side] = find_toes(body, found["foot" .. side])
    find_fingers(body, side)
  end
end
