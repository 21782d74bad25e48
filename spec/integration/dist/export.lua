-- Arguments: FOLDER. Leaves there the game that the checks use, for `make test-release` on another system.
local process = require "spec.support.process"
local scratch = require("spec.integration.dist.zip").game("game")

scratch:must("mv game " .. process.quote((...)))
scratch:remove()
