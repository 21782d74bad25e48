-- What each of several threads does in a state of its own: the jobs that workers share, and each
-- call that is meant for every frame. It gives a text, which must be the same in all of them.
local anim = require "anim"
local calls = require "spec.support.frame"
local render = require "anim.render"
local work = require "spec.robustness.faults.work"

return function(rounds)
  anim.threads(3)
  local jobs, steps = work.checked("glare", "crowd", "skin"), {}
  for _, subject in ipairs(calls) do
    for _, step in pairs(subject.make()) do
      steps[#steps + 1] = step
    end
  end
  local box, canvas = { x = 0 }, render.canvas(8, 8)
  local group = anim.group()
  group:to(box, rounds, { x = rounds }):ease("linear")
  for round = 1, rounds do
    jobs()
    for _, step in ipairs(steps) do
      step(round)
    end
    group:update(1)
    canvas:triangles(
      canvas:mesh({ count = 3 }),
      anim.buffer({ -1, -1, 0, 0, 0, 1, 3, -1, 0, 0, 0, 1, -1, 3, 0, 0, 0, 1 })
    )
    assert(anim.svg_path("M0 0h3v4"):length() == 7 and not pcall(anim.ease, "quad_uot"))
    assert(#anim.load_image("spec/support/images/baseline.jpg"):bytes() > 0)
  end
  return ("%g %g"):format(box.x, canvas:picture():get(4, 4))
end
