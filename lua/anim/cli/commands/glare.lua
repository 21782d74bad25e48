-- anim glare. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local anim = require(root .. ".init")
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local inputs = require(root .. ".cli.export.inputs")
local output = require(root .. ".cli.export.output")
local raster = require(root .. ".native.raster")

local glare = {}

---@param given table<string, any>
function glare.run(given)
  local options = {}
  for _, key in ipairs({ "strength", "radius", "spread", "threshold", "min_alpha", "falloff" }) do
    options[key] = given[key]
    -- The library knows each option's range.
    local valid, problem = pcall(anim.glare, anim.image(1, 1), { [key] = given[key] })
    if not valid then
      arguments.refuse("glare", ("--%s is out of range (%s)"):format(key:gsub("_", "-"), console.cause(problem)))
    end
  end
  if (given.output:lower():match("%.(%w+)$") or "png") ~= "png" then
    arguments.refuse("glare", ("--output: expected a name that ends in .png, got '%s'"):format(given.output))
  end
  options.backend = given.backend
  inputs.add(given.file)
  local image = console.with_file(given.file, anim.load_image, given.file)
  output.check(given.output)
  output.write(given.output, raster.write_png(anim.glare(image, options)))
end

return glare
