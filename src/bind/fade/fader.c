/* anim.fader. A fader lies inside its userdata, which also keeps its parent alive. */
#include "core/fade/fader.h"

#include "bind/fade/fade.h"

static const bind_type fader_type = {"anim.Fader", NULL};

static anim_fader *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &fader_type, call, "self");
}

static int push_self(lua_State *L) {
  lua_settop(L, 1);
  return 1;
}

/* Pops a fader or nil, and makes it the parent of the fader at `index`. */
static void attach(lua_State *L, int index, anim_fader *fader, const char *call) {
  const anim_fader *parent =
      lua_isnil(L, -1) ? NULL : bind_object(L, -1, &fader_type, call, "parent");
  bind_hold(L, index);
  anim_fader_attach(fader, parent);
}

static int l_new(lua_State *L) {
  static const bind_field fields[] = {BIND_FIELD(anim_fader_opts, appear, BIND_DOUBLE),
                                      BIND_FIELD(anim_fader_opts, teardown, BIND_DOUBLE),
                                      BIND_FIELD(anim_fader_opts, min_alpha, BIND_DOUBLE),
                                      BIND_FIELD(anim_fader_opts, pending, BIND_BOOL),
                                      BIND_FIELD(anim_fader_opts, handoff, BIND_BOOL),
                                      BIND_KEY("parent"),
                                      {0}};
  const char *call = "anim.fader";
  lua_settop(L, 1);
  anim_fader *fader = bind_new_holder(L, &fader_type, sizeof *fader);
  anim_fader_opts opts;
  anim_fader_defaults(&opts, sizeof opts);
  bind_options(L, 1, fields, &opts, call, NULL);
  anim_error err;
  bind_ok(L, call, anim_fader_init(fader, &opts, &err), &err);
  if (bind_option(L, 1, "parent"))
    attach(L, 2, fader, call);
  return 1;
}

static int l_attach(lua_State *L) {
  const char *call = "fader:attach";
  anim_fader *fader = check_self(L, call);
  lua_settop(L, 2);
  attach(L, 1, fader, call);
  return push_self(L);
}

static int l_destroy(lua_State *L) {
  anim_fader_destroy(check_self(L, "fader:destroy"));
  lua_pushnil(L);
  bind_hold(L, 1);
  return 0;
}

/* Defines a method that takes one number, and its hot call. */
#define SETTER(name, place)                                                                        \
  static int l_##name(lua_State *L) {                                                              \
    anim_fader *fader = check_self(L, "fader:" #name);                                             \
    anim_fader_##name(fader, bind_number(L, 2, "fader:" #name, place));                            \
    return push_self(L);                                                                           \
  }                                                                                                \
  HOT_CALL(fader_##name, "Fader:" #name, "self", (HOT_BOX(Fader) self, double value)) {            \
    anim_fader_##name(bind_unbox(self), value);                                                    \
    return 1;                                                                                      \
  }

SETTER(appear, "now")
SETTER(despawn, "now")
SETTER(declare, "alpha")
SETTER(feather, "alpha")

static int l_publish(lua_State *L) {
  const char *call = "fader:publish";
  anim_fader *fader = check_self(L, call);
  if (lua_isnoneornil(L, 2))
    anim_fader_retract(fader);
  else
    anim_fader_publish(fader, bind_number(L, 2, call, "alpha"));
  return push_self(L);
}

static int l_distance(lua_State *L) {
  const char *call = "fader:distance";
  anim_fader *fader = check_self(L, call);
  const double radius = bind_number(L, 2, call, "radius");
  const double distance = bind_number(L, 3, call, "distance");
  anim_fader_distance(fader, radius, distance, bind_bands(L, 4, call));
  return push_self(L);
}

static int l_alpha(lua_State *L) {
  const char *call = "fader:alpha";
  const anim_fader *fader = check_self(L, call);
  lua_pushnumber(L, anim_fader_alpha(fader, bind_number(L, 2, call, "now")));
  return 1;
}

static int l_gone(lua_State *L) {
  const char *call = "fader:gone";
  const anim_fader *fader = check_self(L, call);
  lua_pushboolean(L, anim_fader_gone(fader, bind_number(L, 2, call, "now")));
  return 1;
}

/* For the stage: the seconds to appear and to tear down. */
static int l_defaults(lua_State *L) {
  anim_fader_opts opts;
  anim_fader_defaults(&opts, sizeof opts);
  return bind_push_numbers(L, (const double[]){opts.appear, opts.teardown}, 2);
}

HOT_CALL(fader_publish, "Fader:publish", "self", (HOT_BOX(Fader) self, hot_opt alpha)) {
  if (isnan(alpha))
    anim_fader_retract(bind_unbox(self));
  else
    anim_fader_publish(bind_unbox(self), alpha);
  return 1;
}

HOT_CALL(fader_distance, "Fader:distance", "self",
         (HOT_BOX(Fader) self, double radius, double distance, HOT_OPT_BOX(Bands) bands)) {
  if (hot_released(bands))
    return 0;
  anim_fader_distance(bind_unbox(self), radius, distance, hot_opt_object(bands));
  return 1;
}

HOT_FORMULA(fader_alpha, "Fader:alpha", (HOT_BOX(Fader) self, double now)) {
  return anim_fader_alpha(bind_unbox(self), now);
}

HOT_CALL(fader_gone, "Fader:gone", "false|true", (HOT_BOX(Fader) self, double now)) {
  return 1 + anim_fader_gone(bind_unbox(self), now);
}

void bind_open_fader(lua_State *L) {
  static const luaL_Reg functions[] = {{"fader", l_new}, {"fader_defaults", l_defaults}, {0}};
  static const luaL_Reg methods[] = {{"appear", l_appear},
                                     {"despawn", l_despawn},
                                     {"declare", l_declare},
                                     {"feather", l_feather},
                                     {"distance", l_distance},
                                     {"publish", l_publish},
                                     {"attach", l_attach},
                                     {"destroy", l_destroy},
                                     {"alpha", l_alpha},
                                     {"gone", l_gone},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &fader_type, methods, NULL);
}
