/* anim.lights */
#include "core/stage/light.h"

#include "bind/stage/stage.h"
#include <limits.h>
#include <stdio.h>
#include <string.h>

const bind_type bind_lights_type = {"anim.Lights", NULL};

/* Makes the table at `index` the light with this number, from 1. */
static void set_light(lua_State *L, anim_lights *lights, int number, int index, const char *call) {
  static const bind_field fields[] = {BIND_KEY("position"),
                                      BIND_KEY("color"),
                                      BIND_FIELD(anim_light_opts, attenuation, BIND_DOUBLE),
                                      {0}};
  char place[24];
  (void)snprintf(place, sizeof place, "light %d", number);
  anim_light_opts light;
  anim_light_defaults(&light, sizeof light);
  light.attenuation = NAN;
  bind_options(L, index, fields, &light, call, place);
  if (!bind_option_numbers(L, index, "position", light.position, 3, call, place))
    bind_error(L, call, "%s, position: expected {x, y, z}, got nil", place);
  bind_option_numbers(L, index, "color", light.color, 3, call, place);
  anim_error err;
  if (isnan(light.attenuation))
    light.attenuation = 0;
  else if (anim_check_positive(light.attenuation, "attenuation", &err) != ANIM_OK)
    bind_error(L, call, "%s, %s", place, err.message);
  if (anim_lights_set(lights, number - 1, &light, &err) != ANIM_OK)
    bind_error(L, call, "%s: %s", place, err.message);
}

static int l_new(lua_State *L) {
  const char *call = "anim.lights";
  bind_list(L, 1, call, "lights");
  anim_lights *lights = bind_new_inline(L, &bind_lights_type, sizeof *lights, call);
  for (int i = 1; (size_t)i <= lua_rawlen(L, 1); i++) {
    lua_rawgeti(L, 1, i);
    set_light(L, lights, i, lua_gettop(L), call);
    lua_pop(L, 1);
  }
  return 1;
}

static int l_set(lua_State *L) {
  const char *call = "lights:set";
  anim_lights *lights = bind_object(L, 1, &bind_lights_type, call, "self");
  lua_settop(L, 3);
  const bool past = lua_type(L, 2) == LUA_TNUMBER && lua_tonumber(L, 2) > ANIM_MAX_LIGHTS;
  set_light(L, lights, bind_integer(L, 2, 1, past ? INT_MAX : ANIM_MAX_LIGHTS, call, "index"), 3,
            call);
  lua_settop(L, 1);
  return 1;
}

static int l_count(lua_State *L) {
  lua_pushinteger(L,
                  anim_lights_count(bind_object(L, 1, &bind_lights_type, "lights:count", "self")));
  return 1;
}

static int l_diffuse(lua_State *L) {
  static const char *const names[] = {"x", "y", "z", "nx", "ny", "nz"};
  const char *call = "lights:diffuse";
  const anim_lights *lights = bind_object(L, 1, &bind_lights_type, call, "self");
  double vertex[6], color[3];
  bind_arguments(L, 2, names, 6, vertex, call);
  anim_lights_diffuse(lights, vertex, vertex + 3, color);
  return bind_push_numbers(L, color, 3);
}

static int l_shade(lua_State *L) {
  const char *call = "lights:shade";
  const anim_lights *lights = bind_object(L, 1, &bind_lights_type, call, "self");
  const anim_buffer vertices = bind_buffer(L, 2, call, "vertices");
  const anim_buffer out = bind_buffer(L, 3, call, "out");
  anim_error err;
  bind_ok(L, call, anim_lights_shade(lights, &vertices, &out, &err), &err);
  lua_settop(L, 3);
  return 1;
}

/* (lights, vertices, out, r, g, b, back, ramp), where the colour is the ambient one, and the ramp
   is nil or a buffer with the floats of an anim_ramp. */
static int l_shade_side(lua_State *L) {
  static const char *const names[] = {"ambient", "ambient", "ambient"};
  const char *call = "stage:draw";
  const anim_lights *lights = bind_object(L, 1, &bind_lights_type, call, "lights");
  const anim_buffer vertices = bind_buffer(L, 2, call, "vertices");
  const anim_buffer out = bind_buffer(L, 3, call, "out");
  double ambient[3];
  bind_arguments(L, 4, names, 3, ambient, call);
  anim_error err;
  anim_ramp ramp;
  const bool toon = !lua_isnoneornil(L, 8);
  if (toon) {
    const anim_buffer floats = bind_buffer(L, 8, call, "ramp");
    bind_ok(L, call, anim_check_room(&floats, sizeof ramp / sizeof(float), "ramp", &err), &err);
    memcpy(&ramp, floats.data, sizeof ramp);
  }
  bind_ok(L, call,
          anim_lights_shade_side(lights, &vertices, ambient, lua_toboolean(L, 7),
                                 toon ? &ramp : NULL, &out, &err),
          &err);
  return 0;
}

/* (lights) gives the first one's position, or nothing. */
static int l_first_light(lua_State *L) {
  const anim_lights *lights = bind_object(L, 1, &bind_lights_type, "stage:draw", "lights");
  return lights->count > 0 ? bind_push_numbers(L, lights->given[0].position, 3) : 0;
}

HOT_CALL(lights_diffuse, "Lights:diffuse", "3",
         (HOT_BOX(Lights) self, double x, double y, double z, double nx, double ny, double nz,
          double *out)) {
  anim_lights_diffuse(bind_unbox(self), (const double[]){x, y, z}, (const double[]){nx, ny, nz},
                      out);
  return 1;
}

HOT_CALL(lights_shade, "Lights:shade", "into",
         (HOT_BOX(Lights) self, HOT_BOX(Buffer) vertices, HOT_BOX(Buffer) into)) {
  return anim_lights_shade(bind_unbox(self), bind_unbox(vertices), bind_unbox(into), NULL) ==
         ANIM_OK;
}

HOT_CALL(lights_set, "Lights:set", "self",
         (HOT_BOX(Lights) self, int number, HOT_FIELD hot_triple position,
          HOT_FIELD hot_triple color, HOT_FIELD hot_opt attenuation)) {
  if (number < 1 || !position || attenuation <= 0)
    return 0;
  anim_light_opts light;
  anim_light_defaults(&light, sizeof light);
  hot_copy(position, light.position);
  hot_copy(color, light.color);
  light.attenuation = hot_or(attenuation, 0);
  return anim_lights_set(bind_unbox(self), number - 1, &light, NULL) == ANIM_OK;
}

void bind_open_lights(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"lights", l_new}, {"shade_side", l_shade_side}, {"first_light", l_first_light}, {0}};
  static const luaL_Reg methods[] = {
      {"set", l_set}, {"count", l_count}, {"diffuse", l_diffuse}, {"shade", l_shade}, {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_lights_type, methods, NULL);
}
