-- Stands in for LuaFileSystem in a page. It knows the save folder, in which the checkout and the scratch files are.
local files = love.filesystem
local SAVE = files.getSaveDirectory() .. "/"

local function inside(name)
  return (name:sub(1, #SAVE) == SAVE and name:sub(#SAVE + 1) or name):gsub("^%./", ""):gsub("/%./", "/")
end

local lfs = {}

function lfs.attributes(name, key)
  local info = files.getInfo((inside(name)))
  info = info and { mode = info.type, size = info.size, modification = info.modtime }
  return info and (key and info[key] or info)
end
lfs.symlinkattributes = lfs.attributes

function lfs.currentdir()
  return "/"
end

function lfs.chdir(name)
  return name == "./" or name == "."
end

function lfs.dir(name)
  local names = files.getDirectoryItems((inside(name)))
  return function()
    return table.remove(names)
  end
end

function lfs.mkdir(name)
  return files.createDirectory((inside(name)))
end

function lfs.rmdir(name)
  return files.remove((inside(name)))
end

return lfs
