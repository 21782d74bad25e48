-- Glare through the FFI. The call itself is no quicker, but the loop round it stays in one trace.

local NUMBERS = { "strength", "threshold", "min_alpha", "falloff", "radius", "spread" } -- as the entry takes them

-- The steps for each key and each number are written out. A loop here, or a helper called many
-- times, would grow hot before the caller's loop does, and abort its traces.
local STEP = "if known[key] then key = next(o, key) end "
local READ = [[
  local @ = o.@
  if type(@) == "nil" then @ = 0 / 0 elseif type(@) ~= "number" or @ ~= @ then return nil end ]]
local TRY = [[
local entry, context, known, Image, metatable_of, next, type = ...
return function(image, o)
  local key, into, backend = next(o), o.into, o.backend
  %s
  if type(into) == "nil" then into = image end
  if type(key) ~= "nil" or metatable_of(into) ~= Image or type(backend) ~= "nil" and backend ~= "cpu" then
    return nil
  end
  %s
  return entry(context, image, into, %s) and into
end]]

---@param route anim.Route
return function(route)
  local core, Image, metatable_of = route.core, route.metatables["anim.Image"], route.metatable_of
  local known, reads = { into = true, backend = true }, {}
  for i, name in ipairs(NUMBERS) do
    known[name], reads[i] = true, READ:gsub("@", name)
  end
  local source = TRY:format(STEP:rep(#NUMBERS + 2), table.concat(reads), table.concat(NUMBERS, ", "))
  local try =
    assert(load(source, "=anim.ffi"))(route.entry("glare"), core.context, known, Image, metatable_of, next, type)
  local checked, none = core.glare, {}

  function core.glare(image, options)
    local given = type(options) == "nil" and none or options
    local result = metatable_of(image) == Image and type(given) == "table" and try(image, given)
    if result then
      return result
    end
    return checked(image, options)
  end
end
