-- Scratch files for the specs.
local files = {}

function files.read(name)
  local handle = io.open(name, "rb")
  if handle then
    local bytes = handle:read("*a")
    handle:close()
    return bytes
  end
end

function files.write(name, bytes)
  local handle = assert(io.open(name, "wb"))
  assert(handle:write(bytes))
  handle:close()
end

-- Runs fn with an empty folder, and with a function that lists it. The folder is then removed.
function files.in_folder(fn)
  local lfs = require "lfs"
  local folder = os.tmpname()
  os.remove(folder)
  assert(lfs.mkdir(folder))
  local function list()
    local names = {}
    for name in lfs.dir(folder) do
      names[#names + 1] = name ~= "." and name ~= ".." and name or nil
    end
    table.sort(names)
    return names
  end
  local ok, problem = pcall(fn, folder, list)
  for _, name in ipairs(list()) do
    os.remove(folder .. "/" .. name)
  end
  lfs.rmdir(folder)
  if not ok then
    error(problem, 0)
  end
end

return files
