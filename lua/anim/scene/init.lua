-- Scenes: a stage on a frame clock, whose picture depends on the frame's number alone.
local root = (...):gsub("%.init$", ""):match("^(.*)%.scene$")
local check = require(root .. ".base.check")
local description = require(root .. ".scene.description")
local edits = require(root .. ".scene.edits")
local file = require(root .. ".io.file")
local inputs = require(root .. ".scene.inputs")
local length = require(root .. ".scene.length")
local new_scope = require(root .. ".scene.scope")
local run_program = require(root .. ".scene.program")
local runs = require(root .. ".scene.run")
local survey = require(root .. ".scene.survey")
local take_snapshot = require(root .. ".scene.snapshot")
local verbs = require(root .. ".stage.verbs.init")
local MOMENT = require(root .. ".time.moment").MOMENT

local LAST_FRAME = 10000000
local LISTS, SAVE_KEYS = check.keys("audio", "lines", "labels"), check.keys("frame", "fps", "inputs")

---@class anim.SceneOptions
---@field fps? number|string replaces the scene's
---@field size? [integer, integer] of the picture; the scene is scaled to fit it
---@field interactive? boolean waits for the player do not end by themselves
---@field mute? boolean in LÖVE, `seek` plays no sound
---@field folder? string where the scene's files are

---@class anim.Scene
---@field size [integer, integer] of the picture
---@field fps number
---@field clock anim.Clock
---@field duration number seconds; math.huge if it has no end
---@field frames integer|number how many start within its duration
---@field tempo? anim.Tempo
---@field audio anim.Sound[]
---@field lines anim.Line[]
---@field labels anim.Label[]
---@field files string[] all that it has read
---@field package _run? anim.SceneRun nil once it is closed
---@field package _mute boolean
local Scene = { __name = "anim.Scene" }

---@param self anim.Scene
---@param lists table
local function keep_lists(self, lists)
  for name in pairs(LISTS) do
    rawset(self, name, rawget(self, name) or lists[name])
  end
end

-- The lists take a run through the whole scene, so they are made when one is first read.
function Scene:__index(key)
  local run = LISTS[key] and rawget(self, "_run")
  if not run then
    return Scene[key]
  elseif run.interactive or run:is_busy() or not run:can_start_again() then
    return run.log[key]
  end
  keep_lists(self, survey(run, self.frames, "scene." .. key))
  return self[key]
end

---@param self anim.Scene
---@param call string
---@return anim.SceneRun
local function run_of(self, call)
  local run = check.object(self, Scene, call)._run
  if not run then
    check.fail(call, "the scene is closed")
  end
  return run --[[@as anim.SceneRun]]
end

---@param self anim.Scene
---@param frame any
---@param call string
---@return anim.SceneRun
local function run_to(self, frame, call)
  local run = run_of(self, call)
  run:seek(check.integer(frame, 0, LAST_FRAME, call, "frame"), call)
  return run
end

---Runs to a frame without drawing. Going back starts again, with a new stage.
---@param frame integer from 0
---@return anim.Stage
function Scene:seek(frame)
  local stage = run_to(self, frame, "scene:seek").stage
  if not self._mute then
    verbs.play_sounds(stage, "scene:seek")
  end
  return stage
end

---@param self anim.Scene
---@param call string
---@return anim.SceneRun run at its last frame, or after an error at the first, with all presses so far in its list
local function run_as_it_stands(self, call)
  return run_to(self, run_of(self, call).frame or 0, call)
end

---The player's key or click, at the frame of the last seek. It takes the place of any presses after that frame.
---@param option? number of a choice; or with `y`, the x of a point in the stage's picture
---@param y? number
---@return boolean taken whether anything was waiting for it
function Scene:press(option, y)
  return (verbs.press(run_as_it_stands(self, "scene:press").stage, "scene:press", option, y))
end

---Skips an interactive scene's script and timeline as it leaves this frame, and keeps that like a press.
---@return anim.Scene self
function Scene:skip()
  local run = run_as_it_stands(self, "scene:skip")
  if run.interactive then
    run.inputs:skip(run.frame --[[@as integer]])
  end
  return self
end

---@class anim.SceneSave
---@field frame integer
---@field fps number
---@field inputs anim.Input[]

---@return anim.SceneSave saved where it stands and all that the player has done, as plain data
function Scene:save()
  local run = run_as_it_stands(self, "scene:save")
  return { frame = run.frame, fps = self.fps, inputs = inputs.copy(run.inputs.list, LAST_FRAME, "scene:save") }
end

---Goes to where a save was made. One that does not fit the scene changes nothing.
---@param saved anim.SceneSave
---@return integer frame to go on from
function Scene:restore(saved)
  local call = "scene:restore"
  local run = run_as_it_stands(self, call)
  check.options(check.type(saved, "table", call, "save"), SAVE_KEYS, call)
  local frame = check.integer(saved.frame, 0, LAST_FRAME, call, "frame")
  local list = inputs.copy(saved.inputs, LAST_FRAME, call)
  if math.abs(check.number(saved.fps, call, "fps") / self.fps - 1) > 1e-6 then
    check.fail(call, "it was saved at %g frames a second, and the scene has %g", saved.fps, self.fps)
  elseif list[1] and not run.interactive then
    check.fail(call, "it holds a player's presses, so the scene needs the option interactive")
  end
  local old_list, old_frame = run.inputs.list, run.frame
  run.inputs.list, run.inputs.misfit, run.frame = list, nil, nil
  local ok, problem = pcall(run.seek, run, frame, call)
  local misfit = run.inputs.misfit
  if misfit or not ok then
    run.inputs.list, run.frame = old_list, nil
    run:seek(old_frame --[[@as integer]], call)
    if not ok then
      error(problem, 0)
    end
    check.fail(call, "input %d does not fit what the scene waits for there; its script may have changed", misfit)
  end
  return frame
end

---Draws a frame for a back end, whose own call any error names.
---@param self anim.Scene
---@param canvas any
---@param frame any
---@param call string
---@return anim.GlareOptions? glare
local function draw(self, canvas, frame, call)
  check.canvas(canvas, "polygon", call)
  return (run_to(self, frame, call):draw(canvas, call))
end

---Draws a frame, scaled to fit the canvas.
---@param canvas anim.Canvas
---@param frame integer from 0
---@return anim.GlareOptions? glare for the picture's owner to apply; good until the next call
function Scene:draw(canvas, frame)
  return (draw(check.object(self, Scene, "scene:draw"), canvas, frame, "scene:draw"))
end

---Closes the stage, and stops all that the scene has started.
function Scene:close()
  local run = check.object(self, Scene, "scene:close")._run
  if run then
    run:close("scene:close")
    self._run = nil
    keep_lists(self, run.log)
  end
end
Scene.__close = Scene.close

local OPTION_KEYS = check.keys("fps", "size", "interactive", "mute", "folder")

---@param options any
---@param name? string
---@param call string
---@return anim.SceneScope
local function scope_for(options, name, call)
  local folder = check.options(options, OPTION_KEYS, call).folder
  if folder == nil then
    folder = name and name:match("^.*[/\\]") or ""
  end
  check.type(folder, "string", call, "folder")
  return new_scope(name, file.place and file.place:path(folder) or folder)
end

---@param self anim.Scene
---@param run anim.SceneRun
---@param call string
local function measure(self, run, call)
  local clock = self.clock
  self.duration = run.settings.duration
    or length.measure(run, function()
      run:seek(run.frame + 1, call)
      return run.frame < LAST_FRAME and clock:seconds(run.frame) or math.huge
    end)
  if self.duration * self.fps > LAST_FRAME and self.duration < math.huge then
    check.fail(
      call,
      "%sduration: it is past the limit of 10,000,000 frames",
      run.scope.name and run.scope.name .. ": " or ""
    )
  end
  self.frames = self.duration < math.huge and clock:frame(math.max(0, self.duration - 2 * MOMENT)) + 1 or math.huge
end

---@param build fun(): any gives the scene's table, afresh
---@param scope anim.SceneScope
---@param options? anim.SceneOptions
---@param call string
---@param snapshot? anim.Snapshot
---@return anim.Scene
local function new(build, scope, options, call, snapshot)
  options = options or {}
  local size = options.size ~= nil and description.size(options.size, call)
  local interactive = check.flag(options.interactive, false, call, "interactive")
  local mute = check.flag(options.mute, false, call, "mute")
  local run = runs(build, scope, options.fps ~= nil and description.clock(options.fps, call) or nil, snapshot)
  local self = setmetatable({ _run = run, _mute = mute, files = scope.files }, Scene)
  local ok, problem = pcall(function()
    run:seek(0, call)
    self.tempo = run.stage.tempo
    self.size, self.fps = size or run.settings.size, run.clock:rate()
    self.clock = description.clock(("%.0f/%.0f"):format(select(2, run.clock:rate())), call)
    measure(self, run, call)
    if interactive then
      run:make_interactive()
    end
    run:seek(0, call)
  end)
  if not ok then
    run:close(call)
    error(problem, 0)
  end
  return self
end

local scene = { LAST_FRAME = LAST_FRAME, draw = draw }

---@param source string
---@param name string
---@param scope anim.SceneScope
---@return fun(): any
local function program(source, name, scope)
  return function()
    return (run_program(source, name, scope))
  end
end

---Reads a scene file, which is trusted like any other program.
---@param name string
---@param options? anim.SceneOptions
---@return anim.Scene
function scene.load(name, options)
  local call = "anim.load_scene"
  local source = file.read(name, call)
  local scope = scope_for(options, name, call)
  local path = file.place and file.place:path(name) or name
  scope:note(path)
  local found
  scope.edits, found = edits.read(edits.name_for(path), call)
  if found then
    scope:note(scope.edits.name)
  end
  return (new(program(source, name, scope), scope, options, call))
end

---As `scene:seek`, with errors that name another call.
---@param self anim.Scene
---@param frame any
---@param call string
---@return anim.Stage
function scene.stage_at(self, frame, call)
  return run_to(self, frame, call).stage
end

---@param self anim.Scene
---@return integer frame where it stands; 0 if it has to start again, or is closed
function scene.frame_of(self)
  return self._run and self._run.frame or 0
end

---@param self anim.Scene
---@return anim.Edits? edits if it came from a file
function scene.edits_of(self)
  return self._run and self._run.scope.edits
end

---Runs the text of a scene file.
---@param source string
---@param options? anim.SceneOptions
---@return anim.Scene
function scene.parse(source, options)
  local call = "anim.parse_scene"
  file.check_bytes(source, call, "source")
  local scope = scope_for(options, nil, call)
  return (new(program(source, "scene", scope), scope, options, call))
end

---Makes a scene from its table, or from a function that builds one.
---@param given table|fun(): table
---@param options? anim.SceneOptions
---@return anim.Scene
function scene.make(given, options)
  local call = "anim.scene"
  local scope = scope_for(options, nil, call)
  if type(given) == "function" then
    return (new(given, scope, options, call))
  elseif type(given) ~= "table" then
    check.expected(given, call, "scene", "a table, or a function that gives one")
  end
  local snapshot, top = take_snapshot(given)
  local function build()
    return top
  end
  return (new(build, scope, options, call, snapshot))
end

return scene
