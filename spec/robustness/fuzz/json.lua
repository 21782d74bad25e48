-- JSON as a format for the mutator, with a dictionary of one kind of file.
local KEY = '"[^"]*"%s*:%s*'
local SHAPES = { "%b{}", "%b[]", '"[^"]*"', "[%w.+-]+" }

-- stylua: ignore
local VALUES = {
  "null", "true", "false", "[]", "{}", '""', "[null]", "[[]]", "[{}]", '"0"', '"\\u0000"', '"\\ud800"', '"%s%"',
  "[0]", "[0,0,0]", "[0,0,0,0]", "[1e38,1e38,1e38]", "[1e-30,0,0,1e-30]", '{"a":1,"a":2}', "{1:2}", "{[]}", '["a":1]',
  '/* " */ 1', "// ]\n 1", "-", "1.", "01",
}

return function(dictionary, words)
  local format = { dictionary = dictionary, parts = { "%b{}%s*,", "%d+%s*," }, slots = {}, values = {} }
  for _, shape in ipairs(SHAPES) do
    table.insert(format.parts, KEY .. shape .. "%s*,")
    table.insert(format.slots, "(" .. KEY .. ")" .. shape)
  end
  for word in words:gmatch("%S+") do
    table.insert(format.values, word)
  end
  for _, value in ipairs(VALUES) do
    table.insert(format.values, value)
  end
  return format
end
