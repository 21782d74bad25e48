local anim = require "anim"
local support = require "spec.support"

local function same_places(expected, actual)
  for t = 0, 1, 0.125 do
    support.near({ expected:place(t, 800, 600, 64, 32) }, { actual:place(t, 800, 600, 64, 32) }, 1e-9)
  end
end

describe("Ren'Py tuples", function()
  local swoop =
    anim.path { { { 100, 300 } }, { { 400, 300 }, { 250, -450 }, 0.25 }, { { 700, 300 }, { 1, 2 }, { 3, 4 } } }
  local text = "( ((100, 300),), # start (top\n ((400,300),(250,-450), .25), [(700,300),(1,2),(3,+4)], )"

  it("read as pasted, however the script writes them", function()
    for _, variant in ipairs({
      text,
      "swoop = " .. text,
      "# a path\n    $ store.été = \\\n" .. text .. " # done",
      "define swoop=" .. text:gsub("\n", "\r\n"),
      "\239\187\191" .. text:gsub("\n", "\r"),
      "\255\254" .. text:gsub(".", "%0\0"),
      "\254\255" .. text:gsub(".", "\0%0"),
      text:sub(2, -2),
      (text:gsub(" ", "\194\160")),
    }) do
      same_places(swoop, anim.renpy_path(variant))
    end
  end)

  it("take a float as a share and an integer as pixels, in anchors too", function()
    local path = anim.renpy_path "(((0.5, 1, 16, 0.25),), ((absolute(12.5), 1e0, 'center', 1), 1))"
    support.near({ 384, -7 }, { path:place(0, 800, 600, 64, 32) }, 1e-9)
    support.near({ -19.5, 599 }, { path:place(1, 800, 600, 64, 32) }, 1e-9)
    support.near({ 7, 1 }, { anim.renpy_path("((0.07,1),),((1.,1),)", { area = { 100, 9 } }):at(0) }, 1e-12)
  end)

  it("give back any path of whole pixels", function()
    local random = support.random(1)
    for _ = 1, 30 do
      local data, written = {}, {}
      for i = 1, random.int(2, 9) do
        local points = {}
        data[i] = {}
        for k = 1, i == 1 and 1 or random.int(1, 3) do
          data[i][k] = { random.int(-999, 999), random.int(-999, 999) }
          points[k] = ("(%d, %d),"):format(data[i][k][1], data[i][k][2])
        end
        written[i] = "(" .. table.concat(points) .. ")"
      end
      same_places(anim.path(data), anim.renpy_path("[" .. table.concat(written, ",\n") .. "]"))
    end
  end)

  it("name the place of a mistake", function()
    for cause, bad in pairs({
      ['line 2, column 5: expected a number, a string or a tuple, got "width"'] = "(((0,0),),\n (( width, 1),))",
      ['line 1, column 6: expected a comma or ")", got "*"'] = "(((2 * 3, 0),),)",
      ["line 1, column 3: expected a point"] = "(((1,2,3),),((1,2),))",
      ["line 1, column 2: expected a segment"] = "((1,2),(3,4))",
      ["limit of 256 levels"] = ("("):rep(1e5),
      ["segment 2"] = "(((0,0),),((1e999,0),))",
      ["text: expected a string"] = 5,
    }) do
      support.raises(function()
        anim.renpy_path(bad)
      end, "anim.renpy_path: ", cause)
    end
    for length = 0, #text - 1 do
      support.raises(function()
        anim.renpy_path(text:sub(1, length))
      end, "anim.renpy_path: ")
    end
  end)
end)
