-- Paths for the specs, and a plain reference for those with no times.
local paths = {}

-- The handwritten "a" that was published with Ren'Py's PathMotion.
for _, case in ipairs(require "spec.support.vectors.path") do
  paths.LETTER = case.name == "the letter a" and case.path or paths.LETTER
end

function paths.mix(a, b, share)
  local mixed = {}
  for axis = 1, #a do
    mixed[axis] = a[axis] + (b[axis] - a[axis]) * share
  end
  return mixed
end

function paths.distance(a, b)
  local sum = 0
  for axis = 1, #a do
    sum = sum + (a[axis] - b[axis]) ^ 2
  end
  return math.sqrt(sum)
end

-- Lines, quadratics and cubics.
function paths.random(random, count, dimensions)
  local tuples = {}
  for i = 1, count do
    tuples[i] = {}
    for j = 1, i == 1 and 1 or random.int(1, 3) do
      tuples[i][j] = { random(-300, 300), random(-300, 300), dimensions == 3 and random(-300, 300) or nil }
    end
  end
  return tuples
end

-- Gives some tuples a time, which may be out of order or equal to another, and makes some jumps.
function paths.decorate(random, tuples)
  for i, tuple in ipairs(tuples) do
    local roll = random()
    if roll < 0.25 then
      tuple[#tuple + 1] = random.int(-1, 9) / 8
    elseif roll < 0.45 and i > 1 then
      tuples[i] = { tuple[1], jump = true }
    end
  end
  return tuples
end

-- The point at t in 0..1, by de Casteljau's construction.
function paths.reference(tuples, t)
  local scaled = t * (#tuples - 1)
  local index = math.min(math.floor(scaled), #tuples - 2) + 1
  local tuple = tuples[index + 1]
  local points = { tuples[index][1] }
  for i = 2, #tuple + 1 do
    points[i] = tuple[i] or tuple[1]
  end
  for last = #points - 1, 1, -1 do
    for i = 1, last do
      points[i] = paths.mix(points[i], points[i + 1], scaled - index + 1)
    end
  end
  return points[1]
end

-- Points in small steps, each with its distance, and the `length`. A step's length is extrapolated
-- from one chord and from two.
function paths.walk(tuples)
  local steps = 300 * (#tuples - 1)
  local walk = { { point = tuples[1][1], distance = 0 } }
  for i = 1, steps do
    local from, middle, to =
      walk[i].point, paths.reference(tuples, (i - 0.5) / steps), paths.reference(tuples, i / steps)
    local fine = paths.distance(from, middle) + paths.distance(middle, to)
    walk[i + 1] = { point = to, distance = walk[i].distance + fine + (fine - paths.distance(from, to)) / 3 }
  end
  walk.length = walk[#walk].distance
  return walk
end

return paths
