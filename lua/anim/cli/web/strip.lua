-- Takes the comments and spare spaces out of valid Lua. Each line keeps its number, for errors. Private.

---@param source string
---@param at integer
---@return integer last of the string or comment that starts there, or of the one byte
---@return boolean? is_comment
local function token_end(source, at)
  local dashes, level = source:match("^(%-?%-?)%[(=*)%[", at)
  if level and dashes ~= "-" then
    return select(2, source:find("]" .. level .. "]", at, true)) or #source, dashes == "--"
  elseif source:find("^%-%-", at) then
    return select(2, source:find("^[^\n]*", at)), --[[@as integer]]
      true
  end
  local quote = source:match("^[\"']", at)
  while quote do
    at = source:find("[\\" .. quote .. "]", at + 1) or #source
    quote = source:sub(at, at) == "\\" and quote or nil
    at = quote and at + 1 or at
  end
  return at
end

---@param code string with no strings or comments
---@return string
local function squeeze(code)
  -- A space stays between two words, and beside the signs that could join into a comment, a number or a long string.
  return (code:gsub("[ \t]+", " "):gsub(" ?([\n,(){}=+*/%%^<>~#;:%]]) ?", "%1"))
end

---@param source string
---@return string
return function(source)
  local pieces, code, at = {}, {}, 1
  while at <= #source do
    local first = source:find("[%-%[\"']", at) or #source + 1
    local last, is_comment = token_end(source, first)
    local token = source:sub(first, last)
    code[#code + 1] = source:sub(at, first - 1)
    if is_comment or last == first then
      code[#code + 1] = is_comment and " " .. token:gsub("[^\n]+", "") or token
    else
      pieces[#pieces + 1], code = squeeze(table.concat(code)) .. token, {}
    end
    at = last + 1
  end
  return table.concat(pieces) .. squeeze(table.concat(code))
end
