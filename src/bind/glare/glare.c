/* anim.glare, and what the shader pass needs of the core. */
#include "bind/module.h"

#include "core/glare/options.h"
#include "core/glare/plan.h"
#include <string.h>

/* Radius and spread come as doubles, so that the core's check sees them as they were given. */
typedef struct given {
  anim_glare_opts opts;
  double radius, spread;
} given;

#define OPTION(name)                                                                               \
  { #name, BIND_DOUBLE, offsetof(given, opts.name) }

/* The shader pass has all but the first. */
static const bind_field fields[] = {BIND_KEY("into"),
                                    BIND_KEY("backend"),
                                    OPTION(strength),
                                    OPTION(threshold),
                                    OPTION(min_alpha),
                                    OPTION(falloff),
                                    BIND_FIELD(given, radius, BIND_DOUBLE),
                                    BIND_FIELD(given, spread, BIND_DOUBLE),
                                    {0}};
static const bind_field *const shader_fields = fields + 1;

static given defaults(void) {
  given read;
  anim_glare_defaults(&read.opts, sizeof read.opts);
  read.radius = read.opts.radius;
  read.spread = read.opts.spread;
  return read;
}

static const char *const backends[] = {
    [ANIM_GLARE_CPU] = "cpu", [ANIM_GLARE_OPENCL] = "opencl", NULL};

/* Applies a table of options to `read`, and checks the result. */
static anim_glare_opts check_opts(lua_State *L, int index, const bind_field *known, given *read,
                                  const char *call) {
  bind_options(L, index, known, read, call, NULL);
  anim_error err;
  bind_ok(L, call, anim_glare_check_star(read->radius, read->spread, &err), &err);
  read->opts.radius = (int32_t)read->radius;
  read->opts.spread = (int32_t)read->spread;
  read->opts.backend = bind_option_choice(L, index, "backend", backends, call);
  anim_glare_opts checked;
  bind_ok(L, call, anim_glare_read_opts(&read->opts, &checked, &err), &err);
  return checked;
}

static int l_glare(lua_State *L) {
  enum { IMAGE = 1, OPTIONS, INTO };
  static const char call[] = "anim.glare";
  lua_settop(L, OPTIONS);
  const anim_image image = bind_image(L, IMAGE, call, "image");
  given read = defaults();
  const anim_glare_opts opts = check_opts(L, OPTIONS, fields, &read, call);
  const bool in_place = !bind_option(L, OPTIONS, "into");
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

/* The defaults, and the limits of the options that are whole numbers. */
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

/* (call, kept, changes, texels): lays `changes` over the options in `kept`, and writes the orbits
   to `texels`. Gives their count, whether they changed, and the two limits as whole levels. */
static int l_glare_orbits(lua_State *L) {
  enum { CALL = 1, KEPT, CHANGES, TEXELS };
  lua_settop(L, TEXELS);
  const char *call = bind_string(L, CALL, "glare_orbits", "call");
  bind_table(L, KEPT, call, "kept");
  given read = defaults();
  bind_options(L, KEPT, shader_fields, &read, call, NULL);
  const anim_glare_opts opts = check_opts(L, CHANGES, shader_fields, &read, call);
  const anim_buffer texels = bind_buffer(L, TEXELS, call, "texels");
  const glare_plan *plan = anim_glare_plan_of(bind_context(L, call), &opts);
  if (!plan)
    bind_error(L, call, "out of memory");
  const int count = plan->orbit_count;
  const size_t size = (size_t)count * sizeof(glare_texel);
  anim_error err;
  bind_ok(L, call, anim_check_room(&texels, size / sizeof(float), "texels", &err), &err);
  const bool changed = memcmp((const void *)texels.data, (const void *)plan->texels, size) != 0;
  memcpy(texels.data, plan->texels, size);
  for (const bind_field *field = shader_fields; field->name; field++)
    if (field->kind == BIND_DOUBLE) {
      lua_pushnumber(L, *(const double *)((const char *)&read + field->offset));
      lua_setfield(L, KEPT, field->name);
    }
  lua_pushinteger(L, count);
  lua_pushboolean(L, changed);
  lua_pushinteger(L, anim_glare_whole_limit(opts.threshold));
  lua_pushinteger(L, anim_glare_whole_limit(opts.min_alpha));
  return 4;
}

HOT_CALL(glare, "glare", "into or image",
         (hot_context context, HOT_BOX(Image) image, HOT_FIELD HOT_OPT_BOX(Image) into,
          HOT_FIELD hot_opt strength, HOT_FIELD hot_opt threshold, HOT_FIELD hot_opt min_alpha,
          HOT_FIELD hot_opt falloff, HOT_FIELD hot_opt radius, HOT_FIELD hot_opt spread)) {
  anim_glare_opts opts = defaults().opts;
  radius = hot_or(radius, opts.radius);
  spread = hot_or(spread, opts.spread);
  if (!bind_unbox(context) || anim_glare_check_star(radius, spread, NULL) != ANIM_OK)
    return 0;
  opts.strength = hot_or(strength, opts.strength);
  opts.threshold = hot_or(threshold, opts.threshold);
  opts.min_alpha = hot_or(min_alpha, opts.min_alpha);
  opts.falloff = hot_or(falloff, opts.falloff);
  opts.radius = (int32_t)radius;
  opts.spread = (int32_t)spread;
  return anim_glare(bind_unbox(context), bind_unbox(image), &opts, bind_unbox(into ? into : image),
                    NULL) == ANIM_OK;
}

void bind_open_glare(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"glare", l_glare}, {"glare_defaults", l_defaults}, {"glare_orbits", l_glare_orbits}, {0}};
  bind_functions(L, functions);
}
