-- Writes the functions that store a block's values in their fields. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".ffi.init").use("tween")

local ROWS = core.block_rows
local compile = rawget(_G, "loadstring") or load

-- A program may make up field names without end, so only this many pairs get a function.
local MOST_PAIRS = 64

---Through the FFI the values are an array, which a compiled loop reads. Through the C API they
---come back as results, so the stores are unrolled.
---@param pair string the code that stores one pair of rows: @1 and @2 are the rows, $1 and $2 their values
---@return fun(chunk: anim.Chunk, now: number)
local function generate(pair)
  local body
  if core.ffi then
    local stores = pair:gsub("[@$]%d", { ["@1"] = "r", ["@2"] = "r + 1", ["$1"] = "v[r - 1]", ["$2"] = "v[r]" })
    body = ("local v = values(c.block, now) for r = 1, %d, 2 do %s end"):format(ROWS, stores)
  else
    local names, stores = {}, {}
    for r = 1, ROWS, 2 do
      names[r], names[r + 1] = "v" .. r, "v" .. r + 1
      stores[#stores + 1] =
        pair:gsub("[@$]%d", { ["@1"] = r, ["@2"] = r + 1, ["$1"] = names[r], ["$2"] = names[r + 1] })
    end
    body = ("local %s = values(c.block, now) %s"):format(table.concat(names, ","), table.concat(stores, " "))
  end
  local source = ("local values = ... return function(c, now) local keys = c.keys %s end"):format(body)
  return assert(compile(source, "=anim.update"))(core.metatables["anim.Block"].methods.values)
end

local store = {}

local for_any_keys

---@return fun(chunk: anim.Chunk, now: number) store which reads each row's key from `chunk.keys`
function store.any()
  for_any_keys = for_any_keys or generate("c[@1][keys[@1]] = $1 c[@2][keys[@2]] = $2")
  return for_any_keys
end

local by_pair, pairs_made = {}, 0

---@param key any
---@return boolean
local function is_word(key)
  return type(key) == "string" and #key <= 32 and key:find("^[A-Za-z0-9_]+$") ~= nil
end

---Keys that are constants in the code, and one table for both, take a third off the time.
---@param odd any the key of every odd row
---@param even any that of every even row, whose table is the odd row's; false if none is used
---@return fun(chunk: anim.Chunk, now: number)? store nil if these keys get none of their own
function store.pair(odd, even)
  local found = by_pair[odd] and by_pair[odd][even]
  if not found and pairs_made < MOST_PAIRS and is_word(odd) and (not even or is_word(even)) then
    local code = even and 'do local t = c[@1] t["%s"] = $1 t["%s"] = $2 end' or 'c[@1]["%s"] = $1'
    found, pairs_made = generate(code:format(odd, even)), pairs_made + 1
    by_pair[odd] = by_pair[odd] or {}
    by_pair[odd][even] = found
  end
  return found
end

return store
