-- The set-up of the game that plays a scene in a page. The page's style gives the window its size.
function love.conf(t)
  t.window.resizable, t.window.highdpi = true, true
  t.modules.joystick, t.modules.physics, t.modules.video = false, false, false
end
