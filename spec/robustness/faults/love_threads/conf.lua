function love.conf(t)
  for name in pairs(t.modules) do
    t.modules[name] = name == "thread" or name == "data"
  end
end

-- LÖVE's error screen would wait for ever.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
