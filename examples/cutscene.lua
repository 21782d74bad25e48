-- The cutscene game's story. Its file is in that game's folder, so that the game can be zipped.
local scene = dofile "love/cutscene/story.lua"
scene.folder = "love/cutscene"
return scene
