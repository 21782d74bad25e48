function love.conf(t)
  t.window.title = "anim: eight climbs"
  t.window.width, t.window.height = 960, 540
  t.window.resizable, t.window.msaa = true, 4
  t.modules.audio = false
end
