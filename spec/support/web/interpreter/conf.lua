function love.conf(t)
  t.window, t.modules.graphics = false, false
end
