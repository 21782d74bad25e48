-- The previewer, as the game that LÖVE runs.
local settings = package.loaded["preview.settings"]

require(settings.root .. ".native.old_luajit")()
require(settings.root .. ".cli.preview.window")(settings.file, settings.options)
