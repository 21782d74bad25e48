/* Fitting a skeleton to its model, and reading what was found. */
#include "core/rig/fit.h"
#include "bind/clip/clip.h"
#include "bind/mesh/mesh.h"
#include "bind/rig/rig.h"
#include "core/clip/capture.h"
#include "simd/skin.h"

static anim_skeleton *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &bind_skeleton_type, call, "self");
}

/* Of the list { vertices, skin, joint, skinned } on top of the stack. */
static anim_surface read_surface(lua_State *L, const anim_skeleton *skeleton, const char *call) {
  const int at = lua_gettop(L);
  bind_table(L, at, call, "mesh");
  for (int i = 1; i <= 4; i++)
    lua_rawgeti(L, at, i);
  const anim_surface surface = {bind_object(L, at + 1, &bind_vertices_type, call, "vertices"),
                                bind_object(L, at + 2, &bind_skin_type, call, "skin"),
                                bind_joint(L, at + 3, skeleton, call, "joint"),
                                lua_toboolean(L, at + 4)};
  anim_error err;
  bind_ok(L, call, anim_check_hierarchy(skeleton, surface.skin->skeleton, "skin", &err), &err);
  lua_settop(L, at - 1);
  return surface;
}

/* (skeleton, surfaces, call) */
static int l_fit_meshes(lua_State *L) {
  const char *call = luaL_checkstring(L, 3);
  bind_table(L, 2, call, "meshes");
  const size_t count = lua_rawlen(L, 2);
  anim_surface *surfaces = lua_newuserdata(L, count * sizeof *surfaces);
  anim_skeleton *skeleton = check_self(L, call);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, 2, i + 1);
    surfaces[i] = read_surface(L, skeleton, call);
  }
  anim_error err;
  bind_ok(L, call, anim_fit(skeleton, &(anim_evidence){.surfaces = surfaces, .count = count}, &err),
          &err);
  return 0;
}

/* (clip, call) */
static int l_fit_capture(lua_State *L) {
  const char *call = luaL_checkstring(L, 2);
  anim_error err;
  bind_ok(L, call, anim_fit_capture(bind_object(L, 1, &bind_clip_type, call, "self"), &err), &err);
  return 0;
}

int bind_skeleton_height(lua_State *L) {
  const anim_skeleton *skeleton = check_self(L, "skeleton:height");
  const double metre = skeleton->figure.metre;
  return bind_push_numbers(
      L, (double[]){skeleton->body.height * metre, skeleton->body.floor * metre}, 2);
}

int bind_skeleton_bounds(lua_State *L) {
  static const char *const parts[] = {"head", "trunk", NULL};
  const char *call = "skeleton:bounds";
  const anim_skeleton *skeleton = check_self(L, call);
  const anim_body *body = &skeleton->body;
  const bool head = bind_choice(L, 2, parts, call, "part") == 0;
  if (skeleton->roles[head ? ANIM_ROLE_HEAD : ANIM_ROLE_HIPS] < 0)
    return 0;
  const float *low = head ? body->hulls[ANIM_ROLE_HEAD].low : body->trunk_low;
  const float *high = head ? body->hulls[ANIM_ROLE_HEAD].high : body->trunk_high;
  double box[6];
  for (int i = 0; i < 6; i++)
    box[i] = (double)(i < 3 ? low : high)[i % 3] * skeleton->figure.metre;
  return bind_push_numbers(L, box, 6);
}

void bind_open_fit(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"fit_meshes", l_fit_meshes}, {"fit_capture", l_fit_capture}, {0}};
  bind_functions(L, functions);
}
