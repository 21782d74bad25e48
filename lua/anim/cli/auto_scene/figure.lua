-- The automatic scene of an act with no meshes: a figure, or bare bones if the skeleton is not a human's. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local body = require(root .. ".stage.figure.body")
local figure = require(root .. ".stage.figure.init")
local rig = require(root .. ".stage.figure.rig")
local rotation = require(root .. ".rig.rotation")
local show = require(root .. ".cli.auto_scene.show")
local solids = require(root .. ".stage.figure.solids")

local PITCH, FILL = 0.15, 0.8

---@param pose anim.Pose
---@param joint integer
---@param yaw number
---@return number x
---@return number y running up
local function joint_in_view(pose, joint, yaw)
  local x, y, z = pose:world(joint)
  x, y, z = rotation.turn(0, math.sin(yaw / 2), 0, math.cos(yaw / 2), x, y, z)
  return x, y * math.cos(PITCH) - z * math.sin(PITCH)
end

local bones = {}

function bones.outline(pose, yaw, box)
  for joint = 1, pose:skeleton():count() do
    box:add(joint_in_view(pose, joint, yaw))
  end
end

function bones.draw(canvas, pose, yaw, scale)
  local skeleton = pose:skeleton()
  for joint = 1, skeleton:count() do
    local x, y = joint_in_view(pose, joint, yaw)
    local from_x, from_y = joint_in_view(pose, skeleton:parent(joint) or joint, yaw)
    canvas:color(show.HUES[2]):line({ from_x * scale, -from_y * scale, x * scale, -y * scale }, 3)
    canvas:color(show.HUES[1]):circle(x * scale, -y * scale, 4)
  end
end

local human = {}

function human.outline(pose, yaw, box)
  local parts = rig.place(pose, yaw, PITCH) --[[@as table]]
  for _, set in ipairs({ parts, parts.left, parts.right }) do
    for _, part in pairs(set) do
      for _, ball in ipairs(part) do
        -- The box's third axis holds heights above the floor.
        local across, up = math.sqrt(ball.xx), math.sqrt(ball.yy)
        box:add(ball.x - across, ball.y - up, ball.bottom):add(ball.x + across, ball.y + up, ball.bottom)
      end
    end
  end
end

function human.draw(canvas, pose, yaw, scale, box)
  canvas:color(show.FLOOR)
  solids.ellipse(canvas, box:middle(1) * scale, -(box.low[2] + 0.06) * scale, 0.7 * scale, 0.13 * scale)
  -- The figure's own shadow lies at the height 0, where a capture's floor need not be.
  local shadow = math.abs(box.low[3]) < 0.08
  local height = body.HEIGHT * scale
  figure.draw(canvas, pose, { x = 0, y = 0, height = height, yaw = yaw, pitch = PITCH, shadow = shadow })
end

---@param act anim.AutoSceneAct
---@param width integer
---@param height integer
---@param yaws number[] one for each view, from left to right
---@return fun(): table
return function(act, width, height, yaws)
  local probe, skeleton = act:character(), act.model.skeleton
  local look = skeleton:role("hips") and skeleton:role("thigh_l") and human or bones
  local boxes, cell, scale = {}, width / #yaws, math.huge
  act:sample(probe, function()
    for i, yaw in ipairs(yaws) do
      boxes[i] = boxes[i] or show.box()
      look.outline(probe.pose, yaw, boxes[i])
    end
  end)
  for _, box in ipairs(boxes) do
    scale = math.min(scale, box:fit(FILL * cell, FILL * height))
  end
  return function()
    local character, actors = act:character(), {}
    for i, box in ipairs(boxes) do
      actors[i] = {
        name = i == 1 and "model" or nil,
        character = character,
        x = (i - 0.5) * cell - box:middle(1) * scale,
        y = height / 2 + boxes[1]:middle(2) * scale,
        draw = function(canvas)
          look.draw(canvas, character.pose, yaws[i], scale, box)
        end,
      }
    end
    local script = show.at_rate(act.rate)
    return {
      size = { width, height },
      duration = act.duration,
      background = show.PAPER,
      actors = actors,
      script = script,
    }
  end
end
