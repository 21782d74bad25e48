-- Which layers of an .aseprite file are shown. Private.
local root = (...):match("^(.*)%.formats%.aseprite%.[^.]*$")
local check = require(root .. ".base.check")

---@class anim.SheetLayer
---@field name string
---@field group? anim.SheetLayer the one that it is in
---@field is_group boolean
---@field visible boolean whether it is in the sheet's pictures
---@field user_data? anim.UserData

---@param layer? anim.AsepriteLayer
---@param name string its own, which may follow those of its groups, as in "body/arm"
---@return boolean
local function is_called(layer, name)
  if not layer then
    return false
  end
  local ending = "/" .. layer.name
  return name == layer.name or name:sub(-#ending) == ending and is_called(layer.parent, name:sub(1, -#ending - 1))
end

---@param file anim.AsepriteDocument
---@param names any
---@param place string
---@return table<anim.AsepriteLayer, boolean> found all that have one of the names
local function find(file, names, place)
  local found = {}
  for _, name in ipairs(type(names) == "string" and { names } or check.list(names, file.call, place)) do
    local known, is_found = {}, false
    check.type(name, "string", file.call, place)
    for i, layer in ipairs(file.layers) do
      known[i] = layer.name
      if is_called(layer, name) then
        found[layer], is_found = true, true
      end
    end
    if not is_found then
      check.fail(file.call, "%s: unknown layer %s%s", place, check.describe(name), check.hint(name, known))
    end
  end
  return found
end

---A layer that is asked for shows even if it is hidden, and a group brings those of its own that are not.
---@param file anim.AsepriteDocument
---@param options anim.SheetFileOptions
---@return table<anim.AsepriteLayer, boolean> shown
---@return table<integer|string, anim.SheetLayer> layers for the sheet
return function(file, options)
  local wanted = options.layers ~= nil and find(file, options.layers, "layers")
  local ignored = options.ignore_layers ~= nil and find(file, options.ignore_layers, "ignore_layers") or {}
  local shown, layers = {}, {}
  for i, layer in ipairs(file.layers) do
    local parent = layer.parent
    local inherits = parent and shown[parent] or not (parent or wanted)
    ignored[layer] = ignored[layer] or ignored[parent]
    shown[layer] = not ignored[layer]
      and (wanted and wanted[layer] or inherits and layer.visible and not layer.is_reference)
    layers[i] = {
      name = layer.name,
      group = parent and layers[parent.index],
      is_group = layer.is_group,
      visible = shown[layer],
      user_data = layer.user_data,
    }
    layers[layer.name] = layers[layer.name] or layers[i]
  end
  return shown, layers
end
