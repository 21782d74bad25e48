-- A step keeps its fields in its array part, STRIDE entries each, so that a tween is one table.
-- These are the offsets. Private.
return {
  HOLDER = 1, -- the target, or a table nested in it
  KEY = 2,
  GOAL = 3,
  FROM = 4,
  CHUNK = 5, -- false if the step does not own the field; true if it does; its chunk if it has a row
  ROW = 6,
  STRIDE = 6,
}
