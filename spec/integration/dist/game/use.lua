-- Uses each part of the library that needs one of the zip's binaries or libraries, but not LÖVE.
return function(root)
  for _, name in ipairs({ "dkjson", "lxp", "anim.core" }) do
    assert(not pcall(require, name), name .. " is within reach")
  end
  local anim = require(root)
  assert(anim.ease("quad_out")(0.5) == 0.75)

  local line = anim.parse_svg('<svg><line id="a" x2="30" y2="40"/></svg>').a
  assert(math.abs(line:length() - 50) < 1e-4)
  assert(anim.load_svg("assets/garden.svg").flight:length() > 0)
  local laughs = '<!DOCTYPE svg [<!ENTITY e0 "ha">'
  for i = 1, 12 do
    laughs = ('%s<!ENTITY e%d "%s">'):format(laughs, i, ("&e%d;"):format(i - 1):rep(10))
  end
  local _, refusal = pcall(anim.parse_svg, laughs .. "]><svg>&e12;</svg>")
  assert(refusal:find("an entity expands", 1, true), refusal)

  assert(anim.load_sheet("assets/slime.json").image == "assets/slime.png")

  local model = anim.load_model("assets/arm.glb")
  assert(model.meshes[1].vertex_count == 3 and model.clips.Move)

  -- Enough pixels to be shared among threads.
  anim.threads(2)
  local image = anim.image(512, 512)
  image:set(256, 256, 1, 1, 1, 1)
  assert(anim.glare(image):get(259, 256) > 0)

  assert(not (package.loaded.dkjson or package.loaded.lxp or rawget(_G, "dkjson") or rawget(_G, "lxp")))
  return anim
end
