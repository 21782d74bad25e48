-- Glare through the FFI. The call itself is no quicker, but the loop round it stays in one trace.

local NUMBERS = { "strength", "threshold", "min_alpha", "falloff", "radius", "spread" } -- as the entry takes them

-- The step for each number is written out, as those of `route.only` are.
local READ = [[
  local @ = o.@
  if type(@) == "nil" then @ = 0 / 0 elseif type(@) ~= "number" or @ ~= @ then return nil end ]]
local TRY = [[
local entry, context, Image, metatable_of, type = ...
return function(image, o)
  local into, backend = o.into, o.backend
  if type(into) == "nil" then into = image end
  if metatable_of(into) ~= Image or type(backend) ~= "nil" and backend ~= "cpu" then return nil end
  %s
  return entry(context, image, into, %s) and into
end]]

---@param route anim.Route
return function(route)
  local core, Image, metatable_of = route.core, route.metatables["anim.Image"], route.metatable_of
  local keys, reads = { "into", "backend" }, {}
  for i, name in ipairs(NUMBERS) do
    keys[#keys + 1], reads[i] = name, READ:gsub("@", name)
  end
  local source = TRY:format(table.concat(reads), table.concat(NUMBERS, ", "))
  local try = assert(load(source, "=anim.ffi"))(route.entry("glare"), core.context, Image, metatable_of, type)
  local checked, is_options, none = core.glare, route.only(keys), {}

  function core.glare(image, options)
    local given = type(options) == "nil" and none or options
    local result = metatable_of(image) == Image and is_options(given) and try(image, given)
    if result then
      return result
    end
    return checked(image, options)
  end
end
