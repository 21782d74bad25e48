/* Flipbooks. lua/anim/sprite/flipbook.lua turns the user's tracks into the core's. */
#include "core/sprite/flipbook.h"

#include "bind/module.h"
#include <stdio.h>

static void release(void *flipbook) { anim_flipbook_free(flipbook); }

static const bind_type flipbook_type = {"anim.Flipbook", release};

/* Pushes a track's list, and then room for its items; or gives NULL if it has no such list. */
static void *push_list(lua_State *L, int index, const char *key, size_t bytes, const char *call) {
  lua_getfield(L, index, key);
  if (lua_isnil(L, -1))
    return NULL;
  bind_table(L, -1, call, key);
  return lua_newuserdatauv(L, bytes, 0);
}

/* Its lists are left on the stack. */
static const anim_flipbook_track *read_track(lua_State *L, int index, anim_flipbook_track *track,
                                             const char *call, const char *name) {
  static const bind_field fields[] = {BIND_FIELD(anim_flipbook_track, count, BIND_INT),
                                      BIND_FIELD(anim_flipbook_track, passes, BIND_INT),
                                      BIND_FIELD(anim_flipbook_track, fps, BIND_DOUBLE),
                                      BIND_FIELD(anim_flipbook_track, pingpong, BIND_BOOL),
                                      BIND_KEY("durations"),
                                      BIND_KEY("order"),
                                      {0}};
  if (lua_isnil(L, index))
    return NULL;
  anim_flipbook_track_defaults(track, sizeof *track);
  bind_options(L, index, fields, track, call, name);
  if (track->count < 1 || track->count > ANIM_MAX_FLIPBOOK_FRAMES)
    return track; /* for the core to refuse */
  const size_t count = (size_t)track->count;
  double *durations = push_list(L, index, "durations", count * sizeof(double), call);
  for (int i = 0; durations && i < track->count; i++) {
    lua_rawgeti(L, -2, i + 1);
    if (lua_type(L, -1) != LUA_TNUMBER) {
      char place[64];
      (void)snprintf(place, sizeof place, "%s: durations: item %d", name, i + 1);
      bind_expected(L, lua_gettop(L), call, place, "a number");
    }
    durations[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  int32_t *order = push_list(L, index, "order", count * sizeof(int32_t), call);
  for (int i = 0; order && i < track->count; i++) {
    lua_rawgeti(L, -2, i + 1);
    order[i] = bind_integer(L, lua_gettop(L), 1, ANIM_MAX_FLIPBOOK_FRAMES, call, "order") - 1;
    lua_pop(L, 1);
  }
  track->durations = durations;
  track->order = order;
  return track;
}

static int l_new(lua_State *L) {
  const char *call = bind_string(L, 1, "anim.flipbook", "call");
  lua_settop(L, 3);
  anim_flipbook_track tracks[2];
  const anim_flipbook_track *geometry = read_track(L, 2, &tracks[0], call, "geometry");
  const anim_flipbook_track *texture = read_track(L, 3, &tracks[1], call, "texture");
  bind_box *box = bind_new(L, &flipbook_type);
  anim_flipbook *flipbook = NULL;
  anim_error err;
  bind_ok(L, call, anim_flipbook_new(geometry, texture, &flipbook, &err), &err);
  box->object = flipbook;
  const size_t frames = (size_t)(geometry ? geometry->count : 0) + (texture ? texture->count : 0);
  bind_pressure(L, frames * sizeof(double));
  return 1;
}

static int l_at(lua_State *L) {
  const char *call = "flipbook:at";
  const anim_flipbook *flipbook = bind_object(L, 1, &flipbook_type, call, "self");
  int32_t frames[2];
  anim_error err;
  bind_ok(L, call, anim_flipbook_at(flipbook, bind_number(L, 2, call, "seconds"), frames, &err),
          &err);
  lua_pushinteger(L, frames[0] + 1);
  lua_pushinteger(L, frames[1] + 1);
  return 2;
}

static int l_duration(lua_State *L) {
  const anim_flipbook *flipbook = bind_object(L, 1, &flipbook_type, "flipbook:duration", "self");
  lua_pushnumber(L, anim_flipbook_duration(flipbook));
  return 1;
}

/* Gives the step at a time, its frame, and the time at which the next step starts. */
HOT_CALL(flipbook_step, "flipbook_step", "3",
         (HOT_BOX(Flipbook) self, hot_number seconds, double *out)) {
  const anim_flipbook *flipbook = bind_unbox(self);
  if (!flipbook)
    return 0;
  int32_t frame;
  out[0] = anim_flipbook_step(flipbook, seconds, &frame);
  out[1] = frame + 1;
  out[2] = anim_flipbook_start(flipbook, out[0] + 1);
  return 1;
}

static const anim_flipbook *check_played(lua_State *L) {
  return bind_object(L, 1, &flipbook_type, "sprite:update", "flipbook");
}

static int l_step(lua_State *L) {
  double found[3] = {0};
  check_played(L);
  hot_flipbook_step(lua_touserdata(L, 1), lua_tonumber(L, 2), found);
  lua_pushnumber(L, found[0]);
  lua_pushinteger(L, (lua_Integer)found[1]);
  lua_pushnumber(L, found[2]);
  return 3;
}

/* Gives the time at which a step starts, and its frame. */
HOT_CALL(flipbook_start, "flipbook_start", "2",
         (HOT_BOX(Flipbook) self, double step, double *out)) {
  const anim_flipbook *flipbook = bind_unbox(self);
  if (!flipbook)
    return 0;
  out[0] = anim_flipbook_start(flipbook, step);
  out[1] = anim_flipbook_frame(flipbook, step) + 1;
  return 1;
}

static int l_start(lua_State *L) {
  const anim_flipbook *flipbook = check_played(L);
  const double step = bind_number(L, 2, "sprite:update", "time");
  lua_pushnumber(L, anim_flipbook_start(flipbook, step));
  lua_pushinteger(L, anim_flipbook_frame(flipbook, step) + 1);
  return 2;
}

HOT_CALL(flipbook_at, "Flipbook:at", "2",
         (HOT_BOX(Flipbook) self, hot_number seconds, double *out)) {
  int32_t frames[2];
  if (!bind_unbox(self) || anim_flipbook_at(bind_unbox(self), seconds, frames, NULL) != ANIM_OK)
    return 0;
  out[0] = frames[0] + 1;
  out[1] = frames[1] + 1;
  return 1;
}

void bind_open_flipbook(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"flipbook", l_new}, {"flipbook_step", l_step}, {"flipbook_start", l_start}, {0}};
  static const luaL_Reg methods[] = {{"at", l_at}, {"duration", l_duration}, {0}};
  bind_functions(L, functions);
  bind_define(L, &flipbook_type, methods, NULL);
  lua_pushinteger(L, ANIM_MAX_FLIPBOOK_FRAMES);
  lua_setfield(L, -2, "most_frames");
}
