-- Lines of text, with their top at the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local blocks = require(root .. ".text.block")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fonts = require(root .. ".text.font")
local new_text = require(root .. ".text.init")
local records = require(root .. ".stage.actor.record")

local FIELDS = blocks.FIELDS

---@param actor anim.Actor
---@param record anim.ActorRecord
---@return string text
---@return anim.TextOptions options
local function read(actor, record)
  local text, options = actor.text, record.text_options
  for i = 1, #FIELDS do
    options[FIELDS[i]] = actor[FIELDS[i]]
  end
  options.font = actor.font ~= nil and fonts.resolve(actor.font, record.load_font) or nil
  if type(text) == "number" then
    text = ("%.14g"):format(check.number(text, "", "text")) -- the same on every runtime
  end
  ---@cast text string which the block checks
  return text, options
end

---@class anim.TextLook: anim.Look
local look = { keys = FIELDS, never_pushes = true }

function look.make(actor, record)
  local loaded = {}
  function record.load_font(name)
    loaded[name] = loaded[name] or fonts.named(record.load("path", name))
    return loaded[name]
  end
  record.text_options = {}
  record.block = blocks.read({}, read(actor, record))
  actor.size, actor.reveal = record.block.size, record.block.reveal
end

function look.draw(canvas, actor, record, frame)
  local text, options = read(actor, record)
  options.time = actor.markup and frame.now - record.start or nil
  -- The block holds the layout, so that the canvas finds it ready however many texts there are.
  if blocks.read(record.block, text, options).size > 0 and text ~= "" then
    canvas:color(actor.color, frame.alpha)
    canvas:text(text, 0, 0, options)
  end
end

---@param record anim.ActorRecord
---@param changes anim.TextOptions
---@return anim.Text
local function lay_out_actor(record, changes)
  local text, options = read(record.actor, record)
  options = check.copy(options)
  for key, value in pairs(changes) do
    options[key] = value
  end
  return new_text(text, options)
end

---Lays out a string, or a text actor as it is now.
---@param text string|anim.Actor
---@param options? anim.TextOptions for an actor, in place of its fields
---@return anim.Text
function look.layout(text, options)
  local call, record = "anim.layout_text", records.of(text)
  options = check.options(options, blocks.KEYS, call)
  if record and record.look == look then
    return (error_context.call(call .. ": " .. record.label, lay_out_actor, record, options))
  elseif type(text) ~= "string" then
    check.expected(text, call, "text", "a string or a text actor")
  end
  return (error_context.call(call, new_text, text, options))
end

return look
