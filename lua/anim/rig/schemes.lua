-- How tools name the joints that have roles. Each scheme maps a role to a name, in which `?`
-- stands for the side. The scheme that finds the most joints in a skeleton is the one used.

---@class anim.Scheme
---@field sides [string, string] what `?` is on the left and on the right
---@field names table<string, string> by role, without its `_l` or `_r`

---@param trunk string[] from the hips to the head
---@return anim.Scheme
local function rigify(trunk)
  return {
    sides = { "L", "R" },
    -- stylua: ignore
    names = {
      hips = trunk[1], spine1 = "DEF-spine.001", spine2 = "DEF-spine.002", spine3 = "DEF-spine.003",
      neck = trunk[2], head = trunk[3],
      upper_arm = "DEF-upper_arm.?", forearm = "DEF-forearm.?", hand = "DEF-hand.?",
      thigh = "DEF-thigh.?", shin = "DEF-shin.?", foot = "DEF-foot.?",
    },
  }
end

---@type table<string, anim.Scheme>
return {
  rigify = rigify({ "DEF-hips", "DEF-neck", "DEF-head" }),
  rigify_stock = rigify({ "DEF-spine", "DEF-spine.004", "DEF-spine.006" }),
}
