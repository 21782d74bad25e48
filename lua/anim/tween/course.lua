-- A course is a path against time, as motions, `anim.follow` and timelines all have it. C holds the path and the
-- formula; this file adds an easing that only Lua can run. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local file = require(root .. ".io.file")
local observers = require(root .. ".base.observers")
local table_batch = require(root .. ".base.table_batch")

local Course = core.metatables["anim.Course"].methods
local at, progress, at_progress = Course.at, Course.progress, Course.at_progress

---@class anim.HasCourse
---@field course userdata
---@field ease? fun(t: number): number one that C cannot run

local courses = {}

local blank = table_batch(core.blank_course)

---@param path any
---@return any path in a scene, with the points that have been dragged in the previewer
function courses.edited(path)
  local edits = file.place and file.place.edits
  return edits and edits:path(path) or path
end

---@param self anim.HasCourse gains a course
---@param path any
---@param seconds any
---@param options any
---@param call string
---@param user table what the previewer knows it by
function courses.set(self, path, seconds, options, call, user)
  self.course = blank()
  local ease = core.set_course(courses.edited(path), seconds, options, call, self.course)
  if ease then
    self.ease = ease
  end
  if observers.motion then
    observers.motion(user, path, options)
  end
end

---@param self anim.HasCourse
---@param seconds number
---@param call string
---@return number x
---@return number y
---@return number? z on a 3D path
function courses.at(self, seconds, call)
  if not self.ease then
    return at(self.course, seconds)
  end
  return at_progress(self.course, check.number(self.ease(progress(self.course, seconds)), call, "the result of ease"))
end

---@param self anim.HasCourse on a 2D path
---@param seconds number
---@return number angle
function courses.heading(self, seconds)
  local share = progress(self.course, seconds)
  return (Course.heading(self.course, self.ease and self.ease(share) or share))
end

return courses
