/* What lua/anim/stage/figure/solids.lua calls. Each takes a list to fill, and then numbers. */
#include "core/stage/outline.h"

#include "bind/stage/stage.h"

static void read_numbers(lua_State *L, int count, double *out) {
  luaL_checktype(L, 1, LUA_TTABLE);
  for (int i = 0; i < count; i++)
    out[i] = lua_tonumber(L, 2 + i);
}

static int give_list(lua_State *L, const double *points, int corners) {
  for (int i = 0; i < 2 * corners; i++) {
    lua_pushnumber(L, points[i]);
    lua_rawseti(L, 1, i + 1);
  }
  lua_settop(L, 1);
  return 1;
}

/* The fields of two anim_solids. */
static int l_hull(lua_State *L) {
  double n[12], points[2 * ANIM_OUTLINE_CORNERS];
  read_numbers(L, 12, n);
  anim_outline_hull(&(anim_solid){n[0], n[1], n[2], n[3], n[4], n[5]},
                    &(anim_solid){n[6], n[7], n[8], n[9], n[10], n[11]}, points);
  return give_list(L, points, ANIM_OUTLINE_CORNERS);
}

static int l_ellipse(lua_State *L) {
  double n[4], points[2 * ANIM_OUTLINE_CORNERS];
  read_numbers(L, 4, n);
  anim_outline_ellipse(n[0], n[1], n[2], n[3], points);
  return give_list(L, points, ANIM_OUTLINE_CORNERS);
}

/* The fields of an anim_patch. It gives nothing for one that is hidden. */
static int l_patch(lua_State *L) {
  double n[7], points[2 * ANIM_PATCH_CORNERS];
  read_numbers(L, 7, n);
  const anim_patch patch = {n[0], n[1], n[2], {n[3], n[4], n[5]}, n[6]};
  return anim_outline_patch(&patch, points) ? give_list(L, points, ANIM_PATCH_CORNERS) : 0;
}

void bind_open_outline(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"outline_hull", l_hull}, {"outline_ellipse", l_ellipse}, {"outline_patch", l_patch}, {0}};
  bind_functions(L, functions);
}
