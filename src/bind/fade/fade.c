/* anim.fade: the curves, and distance bands. */
#include "bind/fade/fade.h"

#include <stdio.h>

static const double CUTOFF = ANIM_FADE_CUTOFF / 255.0;

static void release(void *bands) { anim_fade_bands_free(bands); }
static const bind_type bands_type = {"anim.Bands", release};

const anim_fade_bands *bind_bands(lua_State *L, int index, const char *call) {
  if (lua_isnoneornil(L, index))
    return NULL;
  if (lua_istable(L, index))
    bind_expected(L, index, call, "bands", "an anim.Bands, made by anim.fade.bands");
  return bind_object(L, index, &bands_type, call, "bands");
}

static void read_row(lua_State *L, int number, double *row, const char *call) {
  static const bind_field fields[] = {
      BIND_KEY("radius"), BIND_KEY("start"), BIND_KEY("range"), {0}};
  char place[48];
  (void)snprintf(place, sizeof place, "band %d", number);
  lua_rawgeti(L, 1, number);
  bind_options(L, -1, fields, NULL, call, place);
  for (int i = 0; i < 3; i++) {
    (void)snprintf(place, sizeof place, "band %d, %s", number, fields[i].name);
    lua_getfield(L, -1, fields[i].name);
    row[i] = bind_number(L, -1, call, place);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

static int l_bands(lua_State *L) {
  const char *call = "anim.fade.bands";
  bind_list(L, 1, call, "rows");
  const size_t count = lua_rawlen(L, 1);
  /* A table with holes can claim any length, so look at each row before taking memory. */
  double unused[3];
  for (size_t i = 0; i < count; i++)
    read_row(L, (int)i + 1, unused, call);
  double *rows = lua_newuserdata(L, count * 3 * sizeof *rows);
  for (size_t i = 0; i < count; i++)
    read_row(L, (int)i + 1, rows + 3 * i, call);
  bind_box *box = bind_new(L, &bands_type);
  anim_fade_bands *bands;
  anim_error err;
  bind_ok(L, call, anim_fade_bands_new(rows, count, &bands, &err), &err);
  box->object = bands;
  return 1;
}

static int l_ramp(lua_State *L) {
  const char *call = "anim.fade.ramp";
  const double from = bind_number(L, 1, call, "from"), to = bind_number(L, 2, call, "to");
  lua_pushnumber(L, anim_fade_ramp(from, to, bind_number(L, 3, call, "t")));
  return 1;
}

static int l_teardown(lua_State *L) {
  const char *call = "anim.fade.teardown";
  const double start = bind_number(L, 1, call, "start");
  lua_pushnumber(L, anim_fade_teardown(start, bind_number(L, 2, call, "t")));
  return 1;
}

static int l_distance(lua_State *L) {
  const char *call = "anim.fade.distance";
  const double radius = bind_number(L, 1, call, "radius");
  const double distance = bind_number(L, 2, call, "distance");
  lua_pushnumber(L, anim_fade_distance(radius, distance, bind_bands(L, 3, call)));
  return 1;
}

static int l_band(lua_State *L) {
  const char *call = "anim.fade.band";
  const double radius = bind_number(L, 1, call, "radius");
  double ends[2];
  if (!anim_fade_band(radius, bind_bands(L, 2, call), ends)) {
    lua_pushnil(L);
    return 1;
  }
  return bind_push_numbers(L, ends, 2);
}

/* Its upvalues are the modes' names. */
static int l_mode(lua_State *L) {
  const int mode = anim_fade_mode(bind_number(L, 1, "anim.fade.mode", "alpha"));
  lua_pushvalue(L, lua_upvalueindex(mode + 1));
  return 1;
}

static int l_passes(lua_State *L) {
  const char *call = "anim.fade.passes";
  const double texel = bind_number(L, 1, call, "texel_alpha");
  const double alpha = bind_number(L, 2, call, "alpha");
  lua_pushboolean(L, anim_fade_passes(texel, alpha, bind_opt_number(L, 3, CUTOFF, call, "cutoff")));
  return 1;
}

static int l_distances(lua_State *L) {
  const char *call = "anim.fade.distances";
  lua_settop(L, 5);
  const anim_buffer spheres = bind_buffer(L, 1, call, "spheres");
  const double x = bind_number(L, 2, call, "x"), z = bind_number(L, 3, call, "z");
  const anim_buffer out = bind_buffer(L, 4, call, "out");
  anim_error err;
  bind_ok(L, call, anim_fade_distances(&spheres, x, z, &out, bind_bands(L, 5, call), &err), &err);
  lua_pushvalue(L, 4);
  return 1;
}

HOT_FORMULA(fade_ramp, "fade.ramp", (double from, double to, double t)) {
  return anim_fade_ramp(from, to, t);
}

HOT_FORMULA(fade_teardown, "fade.teardown", (double start, double t)) {
  return anim_fade_teardown(start, t);
}

HOT_CALL(fade_mode, "fade.mode", "'cull'|'blend'|'cutout'", (double alpha)) {
  return 1 + anim_fade_mode(alpha);
}

HOT_CALL(fade_passes, "fade.passes", "false|true", (double texel, double alpha, hot_opt cutoff)) {
  return 1 + anim_fade_passes(texel, alpha, hot_or(cutoff, CUTOFF));
}

HOT_FORMULA(fade_distance, "fade.distance",
            (double radius, double distance, HOT_OPT_BOX(Bands) bands)) {
  return hot_released(bands) ? NAN : anim_fade_distance(radius, distance, hot_opt_object(bands));
}

HOT_CALL(fade_band, "fade.band", "nil|2", (double radius, HOT_OPT_BOX(Bands) bands, double *out)) {
  return hot_released(bands) ? 0 : 1 + anim_fade_band(radius, hot_opt_object(bands), out);
}

HOT_CALL(fade_distances, "fade.distances", "into",
         (HOT_BOX(Buffer) spheres, double x, double z, HOT_BOX(Buffer) into,
          HOT_OPT_BOX(Bands) bands)) {
  return !hot_released(bands) && anim_fade_distances(bind_unbox(spheres), x, z, bind_unbox(into),
                                                     hot_opt_object(bands), NULL) == ANIM_OK;
}

void bind_open_fade(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"ramp", l_ramp},   {"teardown", l_teardown}, {"distance", l_distance},   {"band", l_band},
      {"bands", l_bands}, {"passes", l_passes},     {"distances", l_distances}, {0}};
  bind_define(L, &bands_type, NULL, NULL);
  lua_newtable(L);
  bind_functions(L, functions);
  lua_pushliteral(L, "cull");
  lua_pushliteral(L, "blend");
  lua_pushliteral(L, "cutout");
  lua_pushcclosure(L, l_mode, 3);
  lua_setfield(L, -2, "mode");
  lua_setfield(L, -2, "fade");
  bind_open_fader(L);
}
