/* The part of a motion that C holds: its path, its options and its time formula. Private:
   lua/anim/path/motion.lua wraps it in a player. */
#include "bind/path/path.h"

#include "bind/ease/ease.h"
#include "core/path/motion.h"
#include "core/path/path.h"

static void release(void *motion) { anim_path_free(((anim_motion *)motion)->path); }
static const bind_type course_type = {"anim.Course", release};

/* Gives the easing if it is a function that only Lua can run, by leaving it on the stack, or nil.
 */
static void read_opts(lua_State *L, int index, anim_motion_opts *opts, const char *call) {
  static const bind_field fields[] = {BIND_FIELD(anim_motion_opts, loop, BIND_BOOL),
                                      BIND_FIELD(anim_motion_opts, bounce, BIND_BOOL),
                                      BIND_FIELD(anim_motion_opts, snap, BIND_BOOL),
                                      BIND_KEY("ease"),
                                      BIND_KEY("area"),
                                      BIND_KEY("size"),
                                      BIND_KEY("timebase"),
                                      {0}};
  anim_motion_defaults(opts, sizeof *opts);
  bind_options(L, index, fields, opts, call, NULL);
  opts->has_area = bind_option_numbers(L, index, "area", opts->area, 2, call, NULL);
  opts->has_sprite = bind_option_numbers(L, index, "size", opts->sprite, 2, call, NULL);
  const int ease = bind_option(L, index, "ease");
  if (!ease || bind_ease(L, ease, &opts->ease, call, "ease"))
    lua_pushnil(L);
}

/* An empty course, with room for its motion. Lua makes these in batches, so that they are
 * contiguous in memory. */
static int l_blank(lua_State *L) {
  bind_new_inline(L, &course_type, sizeof(anim_motion), "anim.motion");
  ((bind_box *)lua_touserdata(L, -1))->object = NULL;
  return 1;
}

/* set_course(path or tuples, seconds, options, call, blank) gives the easing for Lua to run. */
static int l_set(lua_State *L) {
  lua_settop(L, 5);
  const char *call = bind_string(L, 4, "course", "call");
  if (lua_istable(L, 1)) {
    bind_path_read(L, 1, call);
    lua_replace(L, 1);
  } else if (!bind_test(L, 1, &bind_path_type)) {
    bind_expected(L, 1, call, "path", "an anim.Path or a table of segments");
  }
  const double seconds = bind_number(L, 2, call, "seconds");
  anim_motion_opts opts;
  read_opts(L, 3, &opts, call);
  bind_box *box = bind_test(L, 5, &course_type);
  if (!box || box->object)
    bind_expected(L, 5, call, "course", "a blank one");
  anim_path *path = bind_path(L, 1, call, "path");
  anim_motion *motion = (anim_motion *)(box + 1);
  anim_error err;
  bind_ok(L, call, anim_motion_init(path, seconds, &opts, motion, &err), &err);
  box->object = motion;
  if (anim_motion_path(motion) != path)
    bind_path_pressure(L, anim_motion_path(motion));
  return 1;
}

static int dimensions(const anim_motion *motion) { return (int)motion->path->dimensions; }

static const char AT[] = "motion:at";

static int l_at(lua_State *L) {
  anim_motion *motion = bind_object(L, 1, &course_type, AT, "motion");
  double point[3];
  const int count = anim_motion_read(motion, bind_number(L, 2, AT, "seconds"), point);
  return bind_push_numbers(L, point, count);
}

static int l_progress(lua_State *L) {
  const anim_motion *motion = bind_object(L, 1, &course_type, AT, "motion");
  lua_pushnumber(L, anim_motion_progress(motion, bind_number(L, 2, AT, "seconds")));
  return 1;
}

static int l_at_progress(lua_State *L) {
  const anim_motion *motion = bind_object(L, 1, &course_type, AT, "motion");
  double point[3];
  anim_motion_place(motion, anim_motion_path_time(motion, bind_number(L, 2, AT, "ease")), point);
  return bind_push_numbers(L, point, dimensions(motion));
}

static int l_heading(lua_State *L) {
  const anim_motion *motion = bind_object(L, 1, &course_type, AT, "motion");
  const double t = anim_motion_path_time(motion, bind_number(L, 2, AT, "ease"));
  double angle;
  anim_error err;
  bind_ok(L, AT, anim_path_angle(anim_motion_path(motion), t, &angle, &err), &err);
  lua_pushnumber(L, angle);
  return 1;
}

HOT_CALL(course_at, "Course:at", "2|3", (HOT_BOX(Course) self, double seconds, double *out)) {
  anim_motion *motion = bind_unbox(self);
  return motion ? anim_motion_read(motion, seconds, out) - 1 : 0;
}

HOT_FORMULA(course_progress, "Course:progress", (HOT_BOX(Course) self, double seconds)) {
  const anim_motion *motion = bind_unbox(self);
  return motion ? anim_motion_progress(motion, seconds) : NAN;
}

HOT_CALL(course_at_progress, "Course:at_progress", "2|3",
         (HOT_BOX(Course) self, double progress, double *out)) {
  const anim_motion *motion = bind_unbox(self);
  if (!motion)
    return 0;
  anim_motion_place(motion, anim_motion_path_time(motion, progress), out);
  return dimensions(motion) - 1;
}

HOT_CALL(course_heading, "Course:heading", "1",
         (HOT_BOX(Course) self, double progress, double *out)) {
  const anim_motion *motion = bind_unbox(self);
  return motion && anim_path_angle(anim_motion_path(motion),
                                   anim_motion_path_time(motion, progress), out, NULL) == ANIM_OK;
}

void bind_open_motion(lua_State *L) {
  static const luaL_Reg functions[] = {{"blank_course", l_blank}, {"set_course", l_set}, {0}};
  static const luaL_Reg methods[] = {{"at", l_at},
                                     {"progress", l_progress},
                                     {"at_progress", l_at_progress},
                                     {"heading", l_heading},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &course_type, methods, NULL);
}
