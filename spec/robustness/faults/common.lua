-- What the scripts of this folder share. They run in the host of spec/support/host.
local common = {}

-- Values, and lists of them, as one text to compare.
function common.show(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "table" then
      value = common.show((rawget(table, "unpack") or rawget(_G, "unpack"))(value))
    end
    words[i] = type(value) == "number" and ("%.9g"):format(value) or tostring(value)
  end
  return table.concat(words, " ")
end

local function brief(value)
  return (tostring(value):sub(1, 120):gsub("[^ -~]", "."))
end

function common.equal(expected, actual, what)
  if expected ~= actual then
    error(("%s: expected %s, got %s"):format(what, brief(expected), brief(actual)), 2)
  end
end

-- An object with a finaliser goes in the second cycle, and what it holds in the third.
function common.collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

return common
