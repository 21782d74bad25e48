-- The level, as data. The whole game works in the pixels of its art, with y down.

---A block that stands in the water. A ledge has the name of the climb that it is built for, and a hint.
local function block(left, right, top, climb, hint)
  return { left = left, right = right, top = top, bottom = 200, climb = climb, hint = hint }
end

return {
  start = 0,
  flag = 1760,
  water = 18,
  bounds = { -280, -400, 1940, 50 },
  slimes = { { 70, 0 }, { 510, -20 }, { 750, -20 }, { 1200, -24 }, { 1480, -20 } },
  boxes = {
    block(-440, -200, -280),
    { left = -140, right = -70, top = -60, bottom = -46 },
    block(-200, 120, 0),
    block(120, 220, -10, "knees", "Run into the step"),
    block(220, 340, -29, "hips_jump", "Keep running to vault"),
    block(340, 440, -74, "chest_jump", "Run, and jump a stride early"),
    block(440, 580, -20),
    block(580, 680, -75, "head_jump", "Take a running jump"),
    block(680, 820, -20),
    block(820, 960, -85, "head_jump_up", "Stand at the wall, and jump"),
    block(1012, 1140, -78, "chest_drop", "Run off the edge: don't jump!"),
    block(1140, 1280, -24),
    block(1330, 1420, -62, "hips_drop", "Jump from the edge"),
    block(1420, 1560, -20),
    block(1620, 1860, -71, "head_drop", "Leap, and catch it as you fall"),
    block(1860, 2100, -280),
  },
}
