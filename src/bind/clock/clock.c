/* anim.clock. A clock lies inside its userdata. */
#include "core/clock/clock.h"

#include "bind/clock/smoothing.h"

static const bind_type clock_type = {"anim.Clock", NULL};

static anim_clock *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &clock_type, call, "self");
}

/* Before 5.3, a lua_Integer may have only 32 bits. */
static void push_whole(lua_State *L, int64_t value) {
#if LUA_VERSION_NUM >= 503
  lua_pushinteger(L, value);
#else
  lua_pushnumber(L, (lua_Number)value);
#endif
}

static bool is_frame(double value) {
  return fabs(value) <= ANIM_MAX_FRAME && value == floor(value);
}

static int64_t check_frame(lua_State *L, const char *call) {
  const double frame = bind_number(L, 2, call, "frame");
  if (!is_frame(frame))
    bind_expected(L, 2, call, "frame", "a whole number within 1e14 of 0");
  return (int64_t)frame;
}

static int l_new(lua_State *L) {
  static const bind_field fields[] = {BIND_KEY("max_frames"), {0}};
  const char *call = "anim.clock";
  lua_settop(L, 2);
  anim_clock_opts opts;
  anim_clock_defaults(&opts, sizeof opts);
  anim_error err;
  if (lua_type(L, 1) == LUA_TSTRING)
    bind_ok(L, call, anim_clock_parse_rate(bind_string(L, 1, call, "rate"), &opts.rate, &err),
            &err);
  else
    opts.rate = bind_number(L, 1, call, "rate");
  bind_options(L, 2, fields, NULL, call, NULL);
  if (bind_option(L, 2, "max_frames"))
    opts.max_frames = bind_integer(L, -1, 1, INT32_MAX, call, "max_frames");
  anim_clock *clock = bind_new_inline(L, &clock_type, sizeof *clock, call);
  bind_ok(L, call, anim_clock_init(clock, &opts, &err), &err);
  return 1;
}

static int l_rate(lua_State *L) {
  int64_t numerator, denominator;
  anim_clock_rate(check_self(L, "clock:rate"), &numerator, &denominator);
  lua_pushnumber(L, (double)numerator / (double)denominator);
  push_whole(L, numerator);
  push_whole(L, denominator);
  return 3;
}

static int l_reset(lua_State *L) {
  anim_clock_reset(check_self(L, "clock:reset"));
  lua_settop(L, 1);
  return 1;
}

static int l_next_ms(lua_State *L) {
  lua_pushinteger(L, anim_clock_next_ms(check_self(L, "clock:next_ms")));
  return 1;
}

static int l_advance(lua_State *L) {
  const char *call = "clock:advance";
  anim_clock *clock = check_self(L, call);
  const double dt = bind_number(L, 2, call, "dt");
  int64_t frames;
  double fraction;
  anim_error err;
  bind_ok(L, call, anim_clock_advance(clock, dt, &frames, &fraction, &err), &err);
  push_whole(L, frames);
  lua_pushnumber(L, fraction);
  return 2;
}

static int l_frame(lua_State *L) {
  const char *call = "clock:frame";
  const anim_clock *clock = check_self(L, call);
  int64_t frame;
  anim_error err;
  bind_ok(L, call, anim_clock_frame(clock, bind_number(L, 2, call, "seconds"), &frame, &err), &err);
  push_whole(L, frame);
  return 1;
}

static int l_seconds(lua_State *L) {
  const char *call = "clock:seconds";
  const anim_clock *clock = check_self(L, call);
  lua_pushnumber(L, anim_clock_seconds(clock, check_frame(L, call)));
  return 1;
}

static int l_timecode(lua_State *L) {
  const char *call = "clock:timecode";
  const anim_clock *clock = check_self(L, call);
  char text[ANIM_TIMECODE_SIZE];
  anim_error err;
  bind_ok(L, call, anim_clock_timecode(clock, check_frame(L, call), text, &err), &err);
  lua_pushstring(L, text);
  return 1;
}

static int l_wait(lua_State *L) {
  anim_clock_wait(check_self(L, "clock:wait"));
  return 0;
}

HOT_FORMULA(clock_next_ms, "Clock:next_ms", (HOT_BOX(Clock) self)) {
  return anim_clock_next_ms(bind_unbox(self));
}

HOT_CALL(clock_advance, "Clock:advance", "2", (HOT_BOX(Clock) self, double dt, double *out)) {
  int64_t frames;
  if (anim_clock_advance(bind_unbox(self), dt, &frames, &out[1], NULL) != ANIM_OK)
    return 0;
  out[0] = (double)frames;
  return 1;
}

HOT_FORMULA(clock_frame, "Clock:frame", (HOT_BOX(Clock) self, double seconds)) {
  int64_t frame;
  return anim_clock_frame(bind_unbox(self), seconds, &frame, NULL) == ANIM_OK ? (double)frame : NAN;
}

HOT_FORMULA(clock_seconds, "Clock:seconds", (HOT_BOX(Clock) self, double frame)) {
  return is_frame(frame) ? anim_clock_seconds(bind_unbox(self), (int64_t)frame) : NAN;
}

void bind_open_clock(lua_State *L) {
  static const luaL_Reg functions[] = {{"clock", l_new}, {0}};
  static const luaL_Reg methods[] = {
      {"rate", l_rate},         {"reset", l_reset}, {"next_ms", l_next_ms},
      {"advance", l_advance},   {"frame", l_frame}, {"seconds", l_seconds},
      {"timecode", l_timecode}, {"wait", l_wait},   {0}};
  bind_functions(L, functions);
  bind_define(L, &clock_type, methods, NULL);
  bind_open_smoothing(L);
}
