-- A step keeps its fields in its array part, STRIDE entries each, so that a tween is one table.
-- These are the offsets. Private.
return {
  HOLDER = 1, -- the target, or a table nested in it
  KEY = 2,
  GOAL = 3,
  FROM = 4,
  OWNED = 5, -- whether the step owns the field
  LANE = 6, -- the id of the lane that it is in, or false
  STRIDE = 6,
}
