-- The reader's own files, which samples name but the checkout does not have.
local anim = require "anim"
local command = require "spec.support.command"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local manual = require "spec.support.manual"
local process = require "spec.support.process"
local rig = require "spec.support.bodies.rig"

local function hero()
  local names, nodes = { hips = "Pelvis", upper_arm_l = "Arm.L", head = "Skull" }, {}
  for i, joint in ipairs(rig.humanoid_joints()) do
    nodes[i] = { name = names[joint.name] or joint.name, translation = joint.position }
    if joint.parent then
      nodes[joint.parent].children = nodes[joint.parent].children or {}
      table.insert(nodes[joint.parent].children, i - 1)
    end
  end
  return gltf.new(nodes):glb()
end

local function walk()
  local joints = rig.humanoid_joints()
  local function branch(index)
    local joint = joints[index]
    local text = ("%s %s\n{\nOFFSET %s\nCHANNELS 3 Zrotation Xrotation Yrotation\n"):format(
      joint.parent and "JOINT" or "ROOT",
      joint.name,
      table.concat(joint.position, " ")
    )
    for i, child in ipairs(joints) do
      text = text .. (child.parent == index and branch(i) or "")
    end
    return text .. "}\n"
  end
  local frames = ("0 0 0 "):rep(#joints) .. "\n" .. ("0 10 0 "):rep(#joints) .. "\n"
  return "HIERARCHY\n" .. branch(1) .. "MOTION\nFrames: 2\nFrame Time: 2\n" .. frames
end

local function sound(path)
  local output, ok = process.run("ffmpeg -nostdin -v error -f lavfi -i sine=duration=0.1 " .. process.quote(path))
  assert(ok, output)
end

local function first_program()
  return manual.find("README.md", 'local anim = require "anim"').code
end

-- A file's bytes, or a function of its path that gives them or writes it.
local PROPS = {
  ["hero.glb"] = hero,
  ["jog.bvh"] = walk,
  ["map.svg"] = '<svg xmlns="http://www.w3.org/2000/svg">\n<circle r="-4"/>\n</svg>\n',
  ["scene.lua"] = command.scene("duration = 20"),
  ["slime.json"] = function(path)
    files.write(path:gsub("json$", "png"), files.read("examples/assets/slime.png"))
    return files.read("examples/assets/slime.json")
  end,
  ["sparks.png"] = function(path)
    anim.image(3, 1, "\0\0\0\255\255\255\255\255\0\0\0\255"):save(path)
  end,
  ["sway.lua"] = "return { bpm = 120, hip_swng = 0.08 }",
  ["swoop.rpy"] = "swoop = (((100, 300),), ((400, 300), (550, 450)))",
  ["song.mid"] = require("spec.support.midi_file").SONG,
  ["theme.ogg"] = sound,
  ["thud.wav"] = sound,
  ["try.lua"] = first_program,
  ["walk.bvh"] = walk,
  ["wave.c"] = function()
    return manual.find("docs/c.md", "int main").code
  end,
  ["your_program.lua"] = first_program,
}

-- Writes into a folder each of these files that the code names.
return function(folder, code)
  for name in code:gmatch("[%w_./-]+") do
    local bytes, path = PROPS[name], folder .. "/" .. name
    if type(bytes) == "function" then
      bytes = not files.read(path) and bytes(path)
    end
    if bytes then
      files.write(path, bytes)
    end
  end
end
