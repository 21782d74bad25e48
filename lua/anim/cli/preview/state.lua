-- All that the previewer's window shows, and the edits that its keys and its mouse make. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local editor = require(root .. ".cli.preview.editor")
local lettering = require(root .. ".cli.preview.lettering")
local new_bar = require(root .. ".cli.preview.bar")
local new_click = require(root .. ".cli.preview.click")
local new_playback = require(root .. ".cli.preview.playback")
local new_shots = require(root .. ".cli.preview.shots")
local new_view = require(root .. ".cli.preview.view")
local scenes = require(root .. ".scene.init")
local sound = require(root .. ".cli.preview.sound")
local watch = require(root .. ".cli.preview.watch")

---@class anim.Preview
---@field playback anim.Playback
---@field view anim.PreviewView
---@field bar anim.TimeBar
---@field click anim.Click
---@field shots anim.Shots
---@field edits? anim.Edits nil unless the file is a scene
---@field drag? anim.Drag
---@field warning? string
---@field shows_paths boolean
---@field shows_help boolean
---@field has_sound boolean
---@field package _loads integer of the playback, when it last looked
---@field package _audio? anim.Sound[] likewise
---@field package _sounds? integer and their count
---@field package _files? integer and that of the scene's files
---@field package _undo anim.Edits[]
local Preview = {}
Preview.__index = Preview

---@param self anim.Preview
---@param edits anim.Edits
---@return boolean saved
local function save(self, edits)
  if self.playback.broken then
    return false -- the file of edits may have changed, or be what is wrong
  end
  local ok, problem = pcall(editor.save, edits)
  if ok then
    self.edits = edits
  else
    self.warning = console.cause(problem)
    console.complain(self.warning)
  end
  return ok
end

---Saves what has been dragged, and loads the scene with it.
---@param edits anim.Edits
function Preview:commit(edits)
  local before = self.edits
  if save(self, edits) then
    table.insert(self._undo, before)
    self.playback:reload()
  end
end

function Preview:undo()
  local before = table.remove(self._undo)
  if before then
    self.playback.broken = false -- the edit may be what broke it
    save(self, editor.with_loop(before, self.playback.loop))
    self.playback:reload()
  end
end

---@param first? integer frame; nil clears the range
---@param last? integer
---@param is_final boolean whether to save it
function Preview:set_loop(first, last, is_final)
  local playback = self.playback
  local clock = playback.scene and playback.scene.clock
  playback.loop = clock and first and last and { clock:seconds(first), clock:seconds(last + 1) }
  playback.looping = playback.looping or first ~= nil
  if is_final and self.edits and (playback.loop or self.edits.loop) then
    save(self, editor.with_loop(self.edits, playback.loop))
  end
end

---Turns the click on, and then changes its map if `change` is given.
---@param change? fun(click: anim.Click)
function Preview:start_click(change)
  local ok, problem = pcall(function()
    self.click:start(self.playback.audio)
    return change and change(self.click)
  end)
  self.warning = not ok and console.cause(problem) or nil
end

---@return string? notice to show over the picture
function Preview:notice()
  local playback, edits = self.playback, self.edits
  -- A script may make a path at any time, so only a whole run shows that one has gone.
  if self.warning or not edits or not playback:has_run_through() then
    return self.warning
  end
  for _, edit in ipairs(edits.points) do
    if not edits.used[edit.path] then
      local advice = "%s: this run had no path %s. If you have changed that path in the scene, delete its lines here."
      return advice:format(edits.name, edit.path)
    end
  end
end

---Takes up a new load of the scene, and the sounds that a player's presses have added.
---@param self anim.Preview
local function follow_scene(self)
  local playback = self.playback
  local scene, is_new = playback.scene, playback.loads ~= self._loads
  if scene and is_new then
    self._loads, self.warning, self.edits = playback.loads, nil, scenes.edits_of(scene)
    self.click:load(scene.tempo, playback.audio[1])
    playback.loop = (self.edits or playback).loop
  end
  if scene and (is_new or #scene.files ~= self._files) then
    self._files = #scene.files
    lettering.use(scene.files)
  end
  if scene and (is_new or playback.audio ~= self._audio or #playback.audio ~= self._sounds) then
    self._audio, self._sounds = playback.audio, #playback.audio
    self.warning = sound.load(playback.audio, is_new) or self.warning
  end
end

---@param dt number
---@return boolean busy whether there was anything to run or draw
function Preview:update(dt)
  local playback, is_held = self.playback, self.drag ~= nil and self.drag.holds_time == true
  if not self.drag and watch.changed() then
    playback:reload()
  elseif playback.playing and self.shots.current and not is_held and not playback.problem then
    playback:play(dt)
  end
  follow_scene(self)
  self.bar:arrange(self.drag ~= nil)
  self.view:fit(playback.scene and playback.scene.size, love.graphics.getWidth(), self.bar.top)
  local busy = self.shots:update(playback, self.view, playback.playing or self.drag ~= nil)
  local is_heard = self.has_sound and playback.playing and self.shots.current and not is_held
  local speed = is_heard and playback.speed or 0
  sound.follow(playback.seconds, speed)
  sound.measure()
  self.click:follow(sound.time_heard(playback.seconds), speed)
  return busy
end

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Preview
return function(name, options)
  local playback = new_playback(name, options)
  local self = { playback = playback, view = new_view(), bar = new_bar(playback), shots = new_shots() }
  self.click = new_click()
  self.shows_paths, self.shows_help, self.has_sound, self._loads, self._undo = true, false, true, 0, {}
  return setmetatable(self, Preview)
end
