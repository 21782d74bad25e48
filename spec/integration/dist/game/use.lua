-- Uses the parts of the library that do not need LÖVE, with nothing but what the zip holds.

local function play_states(anim)
  local sprite, player = anim.load_sheet("assets/hero.aseprite"):sprite(), { moving = true }
  local body = anim.states({ { "attack", action = true }, { "run", when = "moving" }, { "idle" } }):on(sprite, player)
  assert(sprite:tag() == "run")
  body:fire("attack")
  body:update(0.01)
  assert(sprite:tag() == "attack")
  player.moving = false
  body:update(5)
  assert(sprite:tag() == "idle")
end

local function play_dialogue(anim)
  local stage, answer = anim.stage({ size = { 320, 180 } }), nil
  stage.group:script(function()
    stage:say("Mira", "Shall we?")
    answer = stage:choose({ "Yes", "No" })
  end)
  stage:update(1)
  assert(stage:waiting() == "line" and stage:press())
  stage:update(1)
  assert(stage:press(2))
  stage:update(1)
  assert(answer == 2)
end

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

  local text = anim.layout_text("abc {wave}de", { font = "assets/tiny.ttf", size = 20, wrap = 40, markup = true })
  assert(#text:lines() == 2 and text:size() == 30)
  play_states(anim)
  play_dialogue(anim)

  -- Enough pixels to be shared among threads.
  anim.threads(2)
  local image = anim.image(512, 512)
  image:set(256, 256, 1, 1, 1, 1)
  assert(anim.glare(image):get(259, 256) > 0)

  assert(not (package.loaded.dkjson or package.loaded.lxp or rawget(_G, "dkjson") or rawget(_G, "lxp")))
  return anim
end
