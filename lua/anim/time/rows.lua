-- Tweened numbers in bulk. C computes a block of rows that share an easing, and Lua stores each
-- value in its field, which is several times quicker than storing through the C API. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".ffi.init")

local Block = core.metatables["anim.Block"].methods
local ROWS = core.block_rows
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---A block, and where its values go: chunk[row][chunk[row + ROWS]].
---@class anim.Chunk
---@field [integer] any
---@field block userdata
---@field ease function
---@field free integer[] a stack of the rows not in use
---@field room integer its height

---@class anim.Rows
---@field [integer] anim.Chunk
---@field open table<function, anim.Chunk[]> those with room, by easing
---@field emptied boolean whether any may have no rows in use

local rows = {}

-- A free row is stored here, so that storing needs no test.
local SINK, SINK_KEY = { value = 0 }, "value"
local BLANK, ALL_FREE = {}, {}
for row = 1, ROWS do
  BLANK[row], ALL_FREE[row] = SINK, ROWS + 1 - row
end
for row = 1, ROWS do
  BLANK[ROWS + row] = SINK_KEY
end

---Without the FFI, one call returns a block's values into locals, and the stores are unrolled.
---@return fun(chunk: anim.Chunk, now: number)
local function unrolled_store()
  local names, stores = {}, {}
  for row = 1, ROWS do
    names[row], stores[row] = "v" .. row, ("c[%d][c[%d]] = v%d"):format(row, row + ROWS, row)
  end
  local source = "local values = ... return function(c, now) local %s = values(c.block, now) %s end"
  local compile = rawget(_G, "loadstring") or load
  return assert(compile(source:format(table.concat(names, ","), table.concat(stores, " ")), "=anim.update"))(
    Block.values
  )
end

local store = core.store_block or unrolled_store()

-- A few empty chunks are kept, so that a tween now and then does not make a new one each time.
local MOST_SPARES = 4
---@type anim.Chunk[]
local spares = {}

---@return anim.Rows
function rows.new()
  return { open = {}, emptied = false }
end

---@param pool anim.Rows
---@param chunk anim.Chunk
local function offer(pool, chunk)
  local open = pool.open[chunk.ease] or {}
  pool.open[chunk.ease], open[#open + 1] = open, chunk
end

---@param pool anim.Rows
---@param ease function
---@return anim.Chunk
local function add_chunk(pool, ease)
  local chunk = table.remove(spares)
    or { block = core.block(), ease = ease, free = { unpack(ALL_FREE) }, room = ROWS, unpack(BLANK) }
  chunk.ease, pool[#pool + 1] = ease, chunk
  Block.reset(chunk.block, ease)
  offer(pool, chunk)
  return chunk
end

---Takes a free row, for the caller to fill with `rows.set`.
---@param pool anim.Rows
---@param ease function one that C can run
---@param holder any
---@param key any
---@return anim.Chunk chunk
---@return integer row
function rows.take(pool, ease, holder, key)
  local open = pool.open[ease]
  local chunk = open and open[#open] or add_chunk(pool, ease)
  local room = chunk.room
  local row = chunk.free[room]
  chunk[row], chunk[row + ROWS], chunk.room = holder, key, room - 1
  if room == 1 then
    table.remove(pool.open[ease])
  end
  return chunk, row
end

---A negative count of passes is a ping-pong.
---@type fun(block: userdata, row: integer, start: number, rate: number, passes: number, from: number, to: number)
rows.set = Block.set

---@param pool anim.Rows
---@param chunk anim.Chunk
---@param row integer
function rows.give_back(pool, chunk, row)
  local room = chunk.room + 1
  chunk[row], chunk[row + ROWS], chunk.free[room], chunk.room = SINK, SINK_KEY, row, room
  if room == 1 then
    offer(pool, chunk)
  elseif room == ROWS then
    pool.emptied = true
  end
end

---@param pool anim.Rows
local function sweep(pool)
  local kept = 0
  pool.open, pool.emptied = {}, false
  for i = 1, #pool do
    local chunk = pool[i]
    pool[i] = nil
    if chunk.room < ROWS then
      kept = kept + 1
      pool[kept] = chunk
      if chunk.room > 0 then
        offer(pool, chunk)
      end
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
      store(chunk, now)
    end
  end
end

return rows
