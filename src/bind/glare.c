/* anim.glare. A frame takes far longer than a call into C, so it has no FFI route. */
#include "bind/module.h"

#include "core/glare/options.h"
#include <string.h>

static const char call[] = "anim.glare";

/* Radius and spread come as doubles, so that the core's check sees them as they were given. */
typedef struct given {
  anim_glare_opts opts;
  double radius, spread;
} given;

#define OPTION(name)                                                                               \
  { #name, BIND_DOUBLE, offsetof(given, opts.name) }

static anim_glare_opts check_opts(lua_State *L, int index) {
  static const bind_field fields[] = {OPTION(strength),
                                      OPTION(threshold),
                                      OPTION(min_alpha),
                                      OPTION(falloff),
                                      BIND_FIELD(given, radius, BIND_DOUBLE),
                                      BIND_FIELD(given, spread, BIND_DOUBLE),
                                      BIND_KEY("into"),
                                      BIND_KEY("backend"),
                                      {0}};
  given read;
  anim_glare_defaults(&read.opts, sizeof read.opts);
  read.radius = read.opts.radius;
  read.spread = read.opts.spread;
  bind_options(L, index, fields, &read, call, NULL);
  anim_error err;
  bind_ok(L, call, anim_glare_check_star(read.radius, read.spread, &err), &err);
  read.opts.radius = (int32_t)read.radius;
  read.opts.spread = (int32_t)read.spread;
  return read.opts;
}

static void check_backend(lua_State *L, int index) {
  const char *name = lua_isnil(L, index) ? "cpu" : bind_string(L, index, call, "backend");
  if (strcmp(name, "opencl") == 0)
    bind_error(L, call, "backend: this build has only \"cpu\", not \"opencl\"");
  if (strcmp(name, "cpu") != 0)
    bind_expected(L, index, call, "backend", "\"cpu\"");
}

static int l_glare(lua_State *L) {
  enum { IMAGE = 1, OPTIONS, BACKEND, INTO };
  lua_settop(L, OPTIONS);
  const anim_image image = bind_image(L, IMAGE, call, "image");
  const anim_glare_opts opts = check_opts(L, OPTIONS);
  if (!lua_isnil(L, OPTIONS)) {
    lua_getfield(L, OPTIONS, "backend");
    lua_getfield(L, OPTIONS, "into");
  }
  lua_settop(L, INTO);
  check_backend(L, BACKEND);
  const bool in_place = lua_isnil(L, INTO);
  const anim_image into = in_place ? image : bind_image(L, INTO, call, "into");
  anim_error err;
  bind_ok(L, call, anim_glare(bind_context(L, call), &image, &opts, &into, &err), &err);
  lua_pushvalue(L, in_place ? IMAGE : INTO);
  return 1;
}

static void set_number(lua_State *L, const char *key, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, key);
}

/* For the stage: the defaults, and the limits of the options that are whole numbers. */
static int l_defaults(lua_State *L) {
  anim_glare_opts opts;
  anim_glare_defaults(&opts, sizeof opts);
  lua_newtable(L);
  set_number(L, "strength", opts.strength);
  set_number(L, "radius", opts.radius);
  set_number(L, "spread", opts.spread);
  set_number(L, "threshold", opts.threshold);
  set_number(L, "min_alpha", opts.min_alpha);
  set_number(L, "falloff", opts.falloff);
  lua_newtable(L);
  set_number(L, "radius", ANIM_MAX_GLARE_RADIUS);
  set_number(L, "spread", ANIM_MAX_GLARE_SPREAD);
  return 2;
}

void bind_open_glare(lua_State *L) {
  static const luaL_Reg functions[] = {{"glare", l_glare}, {"glare_defaults", l_defaults}, {0}};
  bind_functions(L, functions);
}
