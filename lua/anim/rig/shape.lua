-- Finds a humanoid's limbs and head from the shape of its hierarchy: two pairs of like chains, on
-- forks of one trunk. It uses the joints' places where they have any, and sides in their names.
-- Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local naming = require(root .. ".rig.naming")
local tree = require(root .. ".rig.tree")

-- Limits on how many children, and pairs of chains, are compared. The longest are kept.
local MOST_COMPARED = 16
-- Lengths within this share of each other are the same.
local SAME_LENGTH = 0.02
-- A chain with fingers counts as this much longer, so that wings and braids are not taken for arms.
local FINGERS = 4

---@class anim.Body
---@field parents anim.Parents
---@field names (string|false)[]
---@field places number[][] in model space
---@field children integer[][] longest first
---@field depth integer[] joints in the longest chain from each, itself included
---@field reach number[] that chain's length; or its depth, where no joint has a place
---@field measured boolean

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function distance(a, b)
  local d = minus(a, b)
  return math.sqrt(dot(d, d))
end

---@param skeleton anim.Skeleton
---@param parents anim.Parents
---@param names (string|false)[]
---@return anim.Body
local function measure(skeleton, parents, names)
  local body =
    { parents = parents, names = names, places = {}, children = {}, depth = {}, reach = {}, measured = false }
  local matrices, order = skeleton:pose():matrices(), {}
  for j = 1, #names do
    body.places[j], body.children[j] = { matrices[j * 16 - 3], matrices[j * 16 - 2], matrices[j * 16 - 1] }, {}
  end
  for j = 1, #names do
    table.insert(parents[j] and body.children[parents[j]] or order, j)
    body.measured = body.measured or parents[j] ~= nil and distance(body.places[j], body.places[parents[j]]) > 0
  end
  for _, j in ipairs(order) do
    for _, child in ipairs(body.children[j]) do
      order[#order + 1] = child
    end
  end
  for i = #order, 1, -1 do
    local j, depth, reach = order[i], 0, 0
    for _, child in ipairs(body.children[j]) do
      depth, reach = math.max(depth, body.depth[child]), math.max(reach, body.reach[child])
    end
    local own = not body.measured and 1 or parents[j] and distance(body.places[j], body.places[parents[j]]) or 0
    body.depth[j], body.reach[j] = depth + 1, reach + (own - own == 0 and own or 0)
    table.sort(body.children[j], function(a, b)
      return body.reach[a] > body.reach[b] or body.reach[a] == body.reach[b] and a < b
    end)
  end
  return body
end

---@param body anim.Body
---@param joint integer
---@return integer[] chain the longest from it
local function chain_from(body, joint)
  local chain = { joint }
  while body.children[chain[#chain]][1] do
    chain[#chain + 1] = body.children[chain[#chain]][1]
  end
  return chain
end

---How far down two chains from one fork match. With a sword in one hand, they match to the wrists.
---@param body anim.Body
---@param a integer
---@param b integer no longer than `a`
---@return integer joints
---@return number reach
local function likeness(body, a, b)
  if body.depth[a] == body.depth[b] and body.reach[b] > 0.9 * body.reach[a] then
    return body.depth[b], body.reach[b]
  end
  local joints, reach, place = 0, 0, body.places
  while body.measured and a and b do
    local this, that = distance(place[a], place[body.parents[a]]), distance(place[b], place[body.parents[b]])
    if math.abs(this - that) > SAME_LENGTH * this then
      break
    end
    joints, reach, a, b = joints + 1, reach + this, body.children[a][1], body.children[b][1]
  end
  return joints, reach
end

---@param body anim.Body
---@return { fork: integer, reach: number, joints: integer, [integer]: integer }[] twins the longest first
local function find_twins(body)
  local twins = {}
  for fork, children in ipairs(body.children) do
    for i = 1, math.min(#children, MOST_COMPARED) do
      for k = i + 1, math.min(#children, MOST_COMPARED) do
        local a, b = children[i], children[k]
        local joints, reach = likeness(body, a, b)
        if joints >= 3 then
          local this, that = naming.side(body.names[a]), naming.side(body.names[b])
          if this and that and this ~= that or body.measured and not this and not that then
            twins[#twins + 1] = { a, b, fork = fork, reach = reach, joints = joints, order = #twins }
          end
        end
      end
    end
  end
  table.sort(twins, function(a, b)
    return a.reach > b.reach or a.reach == b.reach and a.order < b.order
  end)
  return twins
end

---Where a bone may end: at the next joint, or past a twist joint at its very middle.
---@param body anim.Body
---@param chain integer[]
---@param at integer
---@return integer last
local function furthest_end(body, chain, at)
  local a, b, c = body.places[chain[at]], body.places[chain[at + 1]], body.places[chain[at + 2]]
  local halved = c and distance(minus(b, a), minus(c, b)) < 2 * SAME_LENGTH * distance(a, c)
  return math.min(#chain, halved and at + 2 or at + 1)
end

---A limb's three joints, and those after them: its two bones are the longest that are much alike.
---@param body anim.Body
---@param twin table
---@param which 1|2
---@param is_arm boolean
---@return integer[] joints
local function limb_of(body, twin, which, is_arm)
  local chain, place = chain_from(body, twin[which]), body.places
  local count, upper, middle, tip, best = math.min(#chain, twin.joints), 1, 2, 3, 0
  for a = 1, count - 2 do
    for b = a + 1, furthest_end(body, chain, a) do
      for c = b + 1, math.min(count, furthest_end(body, chain, b)) do
        local this, that = distance(place[chain[a]], place[chain[b]]), distance(place[chain[b]], place[chain[c]])
        local score = math.min(this, that) ^ 2 / math.max(this, that)
        -- Collar bones start close together, and shoulders do not.
        if is_arm and a == 1 and distance(place[twin[1]], place[twin[2]]) < this / 2 then
          score = score / 2
        end
        if score > best then
          upper, middle, tip, best = a, b, c, score
        end
      end
    end
  end
  if not body.measured and is_arm then
    -- The hand is where fingers branch off. With none, a fourth joint is taken for a shoulder.
    tip = math.min(4, #chain)
    for at = #chain, 3, -1 do
      tip = body.children[chain[at]][2] and at or tip
    end
    upper, middle = tip - 2, tip - 1
  end
  local limb = { chain[upper], chain[middle] }
  for at = tip, #chain do
    limb[#limb + 1] = chain[at]
  end
  return limb
end

---@param body anim.Body
---@param twin table
---@param is_arm boolean
---@return integer[][] limbs the two chains, each from its upper joint
local function limbs_of(body, twin, is_arm)
  return { limb_of(body, twin, 1, is_arm), limb_of(body, twin, 2, is_arm) }
end

---@param body anim.Body
---@param legs table
---@param arms table
---@return boolean
local function stands(body, legs, arms)
  local hips = tree.common(body.parents, legs.fork, arms.fork)
  local down, up = hips and tree.path(body.parents, hips, legs.fork), hips and tree.path(body.parents, hips, arms.fork)
  if not (hips and down and up) or #down > 1 or #up <= #down or up[1] == legs[1] or up[1] == legs[2] then
    return false
  elseif not body.measured then
    return true
  end
  -- An animal's legs stand across its back, and a human's in line with it.
  local limb, place = limb_of(body, legs, 1, false), body.places
  local leg, back = minus(place[limb[1]], place[limb[3]]), minus(place[arms[1]], place[legs[1]])
  local other = minus(place[arms[2]], place[legs[2]])
  back = { back[1] + other[1], back[2] + other[2], back[3] + other[3] }
  return dot(leg, back) > 0.7 * math.sqrt(dot(leg, leg) * dot(back, back))
end

---Which way the figure's left lies: by its toes, or else at +X.
---@param body anim.Body
---@param leg integer[] from the thigh
---@param other integer[]
---@return number[]
local function leftward(body, leg, other)
  local place = body.places
  if not leg[4] then
    return { 1, 0, 0 }
  end
  local u, f = minus(place[leg[1]], place[leg[3]]), minus(place[leg[#leg]], place[leg[3]])
  local left = { u[2] * f[3] - u[3] * f[2], u[3] * f[1] - u[1] * f[3], u[1] * f[2] - u[2] * f[1] }
  return dot(left, minus(place[leg[2]], place[other[2]])) ~= 0 and left or { 1, 0, 0 }
end

---@param body anim.Body
---@param arms table
---@param found table<string, integer?>
local function find_head(body, arms, found)
  local best, highest, place = nil, -math.huge, body.places
  local up = minus(place[arms.fork], place[found.shin_l])
  for _, child in ipairs(body.children[arms.fork]) do
    local rise = dot(minus(place[child], place[arms.fork]), up)
    -- A cape may start as high as the neck, but does not go on upward.
    local height = math.max(rise, dot(minus(place[body.children[child][1] or child], place[arms.fork]), up))
    local free = child ~= arms[1] and child ~= arms[2] and not naming.side(body.names[child])
    if free and rise >= 0 and height > highest then
      best, highest = child, height
    end
  end
  if best and naming.is_biped(body.names[best]) then
    found.neck, found.head = arms.fork, best
  elseif best then
    local chain = chain_from(body, best)
    -- The head is where eyes or hair branch off; else the second joint.
    local at = math.min(2, #chain)
    for i = math.min(3, #chain), 1, -1 do
      at = body.children[chain[i]][2] and i or at
    end
    found.neck, found.head = at > 1 and best or nil, chain[at]
  end
end

---@param body anim.Body
---@param legs table
---@param arms table
---@return table<string, integer>
local function name_parts(body, legs, arms)
  local found, leg_chains = {}, limbs_of(body, legs, false)
  local left = leftward(body, leg_chains[1], leg_chains[2])
  for parts, limbs in pairs({
    ["thigh shin foot"] = leg_chains,
    ["upper_arm forearm hand"] = limbs_of(body, arms, true),
  }) do
    local side = naming.side(body.names[limbs[1][1]])
      or dot(left, minus(body.places[limbs[1][2]], body.places[limbs[2][2]])) > 0 and "_l"
      or "_r"
    local at = 0
    for part in parts:gmatch("%S+") do
      at = at + 1
      found[part .. side], found[part .. (side == "_l" and "_r" or "_l")] = limbs[1][at], limbs[2][at]
    end
  end
  find_head(body, arms, found)
  -- Biped hangs its thighs from the first joint of the spine.
  local above = body.parents[legs.fork]
  if naming.is_biped(body.names[legs.fork]) and above and body.parents[above] and #body.children[above] == 1 then
    found.spine1 = legs.fork
  end
  return found
end

---@param skeleton anim.Skeleton
---@param parents anim.Parents
---@param names (string|false)[]
---@return table<string, integer>? joints by role, without the hips and the spine; nil if it is no humanoid
return function(skeleton, parents, names)
  local body = measure(skeleton, parents, names)
  local twins, best, legs, arms = find_twins(body), 0, nil, nil
  for i = 1, math.min(#twins, MOST_COMPARED) do
    local fingered = body.children[limb_of(body, twins[i], 1, true)[3]][3]
    for k = 1, math.min(#twins, MOST_COMPARED) do
      local reach = twins[i].reach * (fingered and FINGERS or 1) + twins[k].reach
      if reach > best and stands(body, twins[k], twins[i]) then
        best, legs, arms = reach, twins[k], twins[i]
      end
    end
  end
  return legs and arms and name_parts(body, legs, arms) or nil
end
