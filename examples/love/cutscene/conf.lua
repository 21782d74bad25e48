function love.conf(t)
  t.window.title = "anim: cutscene"
  t.window.width, t.window.height = 960, 540
end
