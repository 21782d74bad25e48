-- A scene that says what has drawn it, and ends the program.
local function draw()
  local runtime = package.loaded.jit and "luajit" or "lua" .. _VERSION:match("[%d.]+")
  print("drawn by " .. (package.loaded.love and "LÖVE" or runtime))
  os.exit(0)
end

return { size = { 64, 64 }, duration = 1, actors = { { draw = draw } } }
