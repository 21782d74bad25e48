local anim = require "anim"

describe("in a locale with a decimal comma", function()
  local before, comma = os.setlocale(nil, "numeric"), nil
  for _, name in ipairs({ "de_DE.UTF-8", "fr_FR.UTF-8", "de_DE", "German" }) do
    comma = comma or os.setlocale(name, "numeric")
  end
  os.setlocale(before, "numeric")

  local function there(name, fn)
    (comma and it or pending)(name, function()
      finally(function()
        os.setlocale(before, "numeric")
      end)
      os.setlocale(comma, "numeric")
      fn()
    end)
  end

  there("path data and source have decimal points", function()
    local path = anim.svg_path("M1.5.5L1e1-2 .30000000000000004 1.25e-30")
    assert.same({ 1.5, 0.5 }, { path:at(0) })
    assert.equal(
      '{\n  { {1.5, 0.5} },\n  { {10, -2} },\n  { {0.30000000000000004, 1.25e-30} },\n  pace = "constant",\n}',
      path:tosource()
    )
  end)

  there("so do SVG files and Ren'Py's tuples", function()
    local paths = anim.parse_svg('<svg><line x1="1.5" y1=".25" x2="9" transform="scale(.5)"/></svg>')
    assert.same({ 0.75, 0.125 }, { paths[1]:at(0) })
    assert.same({ 1.5, 0 }, { anim.renpy_path("((absolute(1.5), 0), 0.5), ((2, 0), 0.75)"):at(0.5) })
  end)

  there("so do JSON and BVH", function()
    local json = '{"asset": {"version": "2.0"}, "nodes": [{"translation": [1.5, 0.5, -2.5e-1]}]}'
    local bvh =
      "HIERARCHY ROOT a { OFFSET 1.5 .5 -2.5e-1 CHANNELS 1 Xrotation }\nMOTION\nFrames: 1\nFrame Time: .5\n0\n"
    for _, text in ipairs({ json, bvh }) do
      assert.same({ 1.5, 0.5, -0.25 }, { anim.parse_model(text).skeleton:pose():position(1) })
    end
  end)
end)
