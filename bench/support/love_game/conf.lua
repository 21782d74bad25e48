local love = rawget(_G, "love")

function love.conf(t)
  t.window.width, t.window.height, t.modules.audio = 640, 360, false
end

-- LÖVE's own would wait for ever for a key.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
