-- A stable merge sort by keys, which makes no garbage. table.sort is not stable, and calls a
-- function for each comparison. Private.

---Runs this long are sorted by insertion.
local RUN = 8

local spare_items, spare_keys = {}, {}

local function insert_each(items, keys, first, last)
  for i = first + 1, last do
    local item, key, j = items[i], keys[i], i - 1
    while j >= first and keys[j] > key do
      items[j + 1], keys[j + 1], j = items[j], keys[j], j - 1
    end
    items[j + 1], keys[j + 1] = item, key
  end
end

local function merge(items, keys, first, middle, last)
  local count = middle - first + 1
  for i = 1, count do
    spare_items[i], spare_keys[i] = items[first + i - 1], keys[first + i - 1]
  end
  local right, out = middle + 1, first
  for left = 1, count do
    local key = spare_keys[left]
    while right <= last and keys[right] < key do
      items[out], keys[out], out, right = items[right], keys[right], out + 1, right + 1
    end
    items[out], keys[out], out = spare_items[left], key, out + 1
    spare_items[left] = false -- so that it can be collected
  end
end

---Sorts two parallel lists, least key first.
---@param items any[]
---@param keys number[]
---@param last integer their length
return function(items, keys, last)
  for from = 1, last, RUN do
    insert_each(items, keys, from, math.min(from + RUN - 1, last))
  end
  local width = RUN
  while width < last do
    for from = 1, last - width, 2 * width do
      local middle = from + width - 1
      if keys[middle] > keys[middle + 1] then
        merge(items, keys, from, middle, math.min(middle + width, last))
      end
    end
    width = 2 * width
  end
end
