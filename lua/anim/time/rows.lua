-- Tweened numbers in bulk. C computes a block of rows that share an easing, and Lua stores each
-- value in its field, which is several times quicker than storing through the C API. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".ffi.init").use("tween")
local store = require(root .. ".time.store")

local Block = core.metatables["anim.Block"].methods
local ROWS = core.block_rows
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---A block, and the table that holds each row's field. Rows are handed out two at a time, an odd one
---and the next, which share their timing. A chunk needs no list of keys while all its pairs have
---the same two, in one table.
---@class anim.Chunk
---@field [integer] any the tables, and after them a stack of the odd rows whose pairs are free
---@field block userdata
---@field ease function
---@field odd any the key of its odd rows, or false
---@field even any
---@field keys any[]|false each row's key, once they differ
---@field store fun(chunk: anim.Chunk, now: number)
---@field room integer the height of that stack
---@field listed boolean whether it is among the open ones

---@class anim.Rows
---@field [integer] anim.Chunk
---@field open table<function, anim.Chunk[]> those with room, by easing
---@field likely function|false the easing that the next seed is expected to have
---@field sowing anim.Chunk|false where seeds take their rows
---@field emptied boolean whether any may have no rows in use

local rows = {}

-- A free row is stored here, so that storing needs no test.
local SINK, SINK_KEY = { value = 0 }, "value"
local PAIRS = math.floor(ROWS / 2)
local BLANK = {}
for row = 1, ROWS do
  BLANK[row] = SINK
end
for pair = 1, PAIRS do
  BLANK[ROWS + pair] = ROWS + 1 - 2 * pair
end

local function store_nothing() end

-- A few empty chunks are kept, so that a tween now and then does not make a new one each time.
local MOST_SPARES = 4
---@type anim.Chunk[]
local spares = {}

---@return anim.Rows
function rows.new()
  return { open = {}, emptied = false, sowing = false, likely = false }
end

---@param pool anim.Rows
---@param chunk anim.Chunk
local function offer(pool, chunk)
  local open = pool.open[chunk.ease] or {}
  pool.open[chunk.ease], open[#open + 1] = open, chunk
end

---@param pool anim.Rows
---@param ease function one that C can run
---@return anim.Chunk chunk with a free pair of rows, which the caller may take from its stack
function rows.with_room(pool, ease)
  local open = pool.open[ease]
  for i = open and #open or 0, 1, -1 do
    if open[i].room > 0 then
      return open[i]
    end
    open[i].listed, open[i] = false, nil
  end
  -- stylua: ignore
  local chunk = table.remove(spares) or {
    block = core.block(), room = PAIRS, listed = true,
    ease = ease, odd = false, even = false, keys = false, store = store_nothing, unpack(BLANK),
  }
  chunk.ease = ease
  Block.reset(chunk.block, ease)
  pool[#pool + 1], chunk.listed = chunk, true
  offer(pool, chunk)
  return chunk
end

---Gives a chunk its list of keys, for rows that do not all follow one pattern.
---@param chunk anim.Chunk
---@return any[] keys
local function list_keys(chunk)
  if not chunk.keys then
    local keys = {}
    for i = 1, ROWS do
      keys[i] = not rawequal(chunk[i], SINK) and (i % 2 == 1 and chunk.odd or chunk.even) or SINK_KEY
    end
    chunk.odd, chunk.even, chunk.keys, chunk.store = false, false, keys, store.any()
  end
  return chunk.keys --[[@as any[] ]]
end

---Sets the keys of a pair of rows that has just been taken, where they are not the chunk's own.
---@param chunk anim.Chunk
---@param row integer odd
---@param odd any
---@param even any false if the pair's second row is not used
---@param apart? boolean whether the rows have different tables
function rows.set_keys(chunk, row, odd, even, apart)
  local own = chunk.room == PAIRS - 1 and not apart and store.pair(odd, even)
  if own then
    chunk.odd, chunk.even, chunk.keys, chunk.store = odd, even, false, own
  else
    local keys = list_keys(chunk)
    keys[row], keys[row + 1] = odd, even or SINK_KEY
  end
end

---@param chunk anim.Chunk
---@param row integer odd
---@return any odd the keys of that pair of rows
---@return any even
function rows.keys(chunk, row)
  local keys = chunk.keys
  if keys then
    return keys[row], keys[row + 1]
  end
  return chunk.odd, chunk.even
end

---Takes a pair of rows, for the caller to fill with `rows.set`.
---@param pool anim.Rows
---@param ease function
---@param holder any
---@param key any not false
---@param second_holder any false to leave the second row unused
---@param second_key any
---@return anim.Chunk chunk
---@return integer row the first
function rows.take(pool, ease, holder, key, second_holder, second_key)
  local chunk = rows.with_room(pool, ease)
  local row = chunk[ROWS + chunk.room]
  chunk.room = chunk.room - 1
  local apart = second_key and not rawequal(holder, second_holder)
  if apart or key ~= chunk.odd or second_key ~= chunk.even then
    rows.set_keys(chunk, row, key, second_key, apart)
  end
  chunk[row], chunk[row + 1] = holder, second_holder or SINK
  return chunk, row
end

---A negative count of passes is a ping-pong.
---@type fun(block: userdata, row: integer, start: number, rate: number, passes: number, from: number, to: number)
rows.set = Block.set

---@param pool anim.Rows
---@param chunk anim.Chunk
---@param row integer odd
local function give_pair_back(pool, chunk, row)
  local room, keys = chunk.room + 1, chunk.keys
  chunk[row], chunk[row + 1], chunk[ROWS + room], chunk.room = SINK, SINK, row, room
  if keys then
    keys[row], keys[row + 1] = SINK_KEY, SINK_KEY
  end
  if not chunk.listed then
    chunk.listed = true
    offer(pool, chunk)
  elseif room == PAIRS then
    pool.emptied = true
  end
end
rows.give_pair_back = give_pair_back

---@param pool anim.Rows
---@param chunk anim.Chunk
---@param row integer
function rows.give_back(pool, chunk, row)
  local odd = row % 2 == 1
  if rawequal(chunk[odd and row + 1 or row - 1], SINK) then
    give_pair_back(pool, chunk, odd and row or row - 1)
  else
    list_keys(chunk)[row], chunk[row] = SINK_KEY, SINK
  end
end

---@param pool anim.Rows
local function sweep(pool)
  local kept = 0
  pool.open, pool.emptied, pool.sowing = {}, false, false
  for i = 1, #pool do
    local chunk = pool[i]
    pool[i] = nil
    if chunk.room < PAIRS then
      kept = kept + 1
      pool[kept], chunk.listed = chunk, true
      offer(pool, chunk)
    elseif #spares < MOST_SPARES then
      spares[#spares + 1] = chunk
    end
  end
end

---Stores every row's value at a time.
---@param pool anim.Rows
---@param now number
function rows.store(pool, now)
  if pool.emptied then
    sweep(pool)
  end
  for i = 1, #pool do
    local chunk = pool[i]
    if chunk then -- a setter may have swept the pool
      chunk.store(chunk, now)
    end
  end
end

return rows
