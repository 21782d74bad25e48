-- The level, as data. The whole game works in metres, with y up.

---A block that stands in the water. A ledge has the name of the climb that it is built for, and a hint.
local function block(left, right, top, climb, hint)
  return { left = left, right = right, bottom = -10, top = top, climb = climb, hint = hint }
end

return {
  start = 0,
  flag = 88,
  water = -0.9,
  boxes = {
    block(-22, -10, 14),
    { left = -7, right = -3.5, bottom = 2.3, top = 3 },
    block(-10, 6, 0),
    block(6, 11, 0.5, "knees", "Run into the step"),
    block(11, 17, 1.45, "hips_jump", "Keep running to vault"),
    block(17, 22, 3.72, "chest_jump", "Run, and jump a stride early"),
    block(22, 29, 1),
    block(29, 34, 3.75, "head_jump", "Take a running jump"),
    block(34, 41, 1),
    block(41, 48, 4.25, "head_jump_up", "Stand at the wall, and jump"),
    block(50.6, 57, 3.9, "chest_drop", "Run off the edge: don't jump!"),
    block(57, 64, 1.2),
    block(66.5, 71, 3.08, "hips_drop", "Jump from the edge"),
    block(71, 78, 1),
    block(81, 93, 3.55, "head_drop", "Leap, and catch it as you fall"),
    block(93, 105, 14),
  },
}
