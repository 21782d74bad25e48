-- How tools name the joints that have roles. Names are matched without case, punctuation, a
-- namespace or one of the prefixes, and `?` stands for the side. The scheme that finds the most
-- joints in a skeleton is used; of equals, the first.

---@class anim.Scheme
---@field sides [string, string] what `?` is on the left and on the right
---@field trunk string hips, three spine joints, neck and head, with `|` between choices
---@field limbs string upper arm, forearm, hand, thigh, shin and foot

-- stylua: ignore
return {
  ---Patterns.
  prefixes = { "mixamorig%d*", "valvebipedbip%d*", "bip%d+", "jbipc?", "ccbase", "def", "character%d*" },

  ---Rigify's names as games have them, which a `roles` table may use as keys.
  ---@type anim.Scheme
  keys = {
    sides = { "L", "R" },
    trunk = "DEF-hips DEF-spine.001 DEF-spine.002 DEF-spine.003 DEF-neck DEF-head",
    limbs = "DEF-upper_arm.? DEF-forearm.? DEF-hand.? DEF-thigh.? DEF-shin.? DEF-foot.?",
  },

  ---Everyday words, which are tried last, with l and r or left and right, before them or after.
  plain = {
    trunk = "hips|pelvis|hip spine chest upperchest neck head",
    limbs = "upperarm|uparm|armupper|arm forearm|lowerarm|armlower|elbow hand|wrist "
      .. "thigh|upperleg|upleg|legupper|hip|leg shin|calf|lowerleg|leglower|knee|leg foot|ankle",
  },

  ---@type anim.Scheme[]
  all = {
    { -- Rigify, for games and stock
      sides = { "l", "r" },
      trunk = "hips|spine spine001 spine002 spine003 neck|spine004 head|spine006",
      limbs = "upperarm? forearm? hand? thigh? shin? foot?",
    },
    { -- Mixamo, MotionBuilder and CMU
      sides = { "left", "right" },
      trunk = "hips lowerback|spine spine1 spine2 neck head",
      limbs = "?arm ?forearm ?hand ?upleg ?leg ?foot",
    },
    { -- VRM, Unity and Godot
      sides = { "left", "right" },
      trunk = "hips spine chest upperchest neck head",
      limbs = "?upperarm ?lowerarm ?hand ?upperleg ?lowerleg ?foot",
    },
    { -- VRoid
      sides = { "l", "r" },
      trunk = "hips spine chest upperchest neck head",
      limbs = "?upperarm ?lowerarm ?hand ?upperleg ?lowerleg ?foot",
    },
    { -- Unreal
      sides = { "l", "r" },
      trunk = "pelvis spine01 spine02 spine03 neck01 head",
      limbs = "upperarm? lowerarm? hand? thigh? calf? foot?",
    },
    { -- 3ds Max Biped, and Character Creator
      sides = { "l", "r" },
      trunk = "pelvis spine|waist spine1|spine01 spine2|spine02 neck|necktwist01 head|head1",
      limbs = "?upperarm ?forearm ?hand ?thigh ?calf ?foot",
    },
    { -- captures that name the joint and not the bone, such as Xsens
      sides = { "left", "right" },
      trunk = "hips chest chest2 chest3 neck head",
      limbs = "?shoulder ?elbow ?wrist ?hip ?knee ?ankle",
    },
    { -- Poser and Daz
      sides = { "l", "r" },
      trunk = "hip abdomen|abdomenlower abdomen2|abdomenupper chest|chestlower neck|necklower head",
      limbs = "?shldr|?shldrbend ?forearm|?forearmbend ?hand ?thigh|?thighbend ?shin ?foot",
    },
    { -- Blender rigs made by hand
      sides = { "l", "r" },
      trunk = "hips|pelvis spine chest upperchest neck head",
      limbs = "upperarm? lowerarm?|forearm? hand? upperleg?|thigh? lowerleg?|shin? foot?",
    },
  },
}
