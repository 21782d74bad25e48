/* What lua/anim/stage/actor/transform.lua calls. */
#include "core/stage/transform.h"

#include "bind/stage/stage.h"

const bind_type bind_transform_type = {"anim.Transform", NULL};

static anim_transform *transform_at(lua_State *L, int index) {
  return bind_object(L, index, &bind_transform_type, "", "transform");
}

/* () gives one that leaves everything where it is. */
static int l_new(lua_State *L) {
  anim_transform_place(
      NULL, &(anim_placement){.scale = {1, 1, 1}}, true, false,
      bind_new_inline(L, &bind_transform_type, sizeof(anim_transform), "anim.actor"));
  return 1;
}

/* (out, parent, is_3d, flips_picture, x, y, z, angle, yaw, pitch, sx, sy, sz, qx, qy, qz, qw) */
static int l_place(lua_State *L) {
  static const char *const names[] = {"x",        "y",        "z",       "angle", "yaw",
                                      "pitch",    "scale",    "scale",   "scale", "rotation",
                                      "rotation", "rotation", "rotation"};
  double n[ANIM_COUNT(names)];
  bind_arguments(L, 5, names, ANIM_COUNT(names), n, "");
  const anim_placement own = {{n[0], n[1], n[2]},         n[3], n[4], n[5], {n[6], n[7], n[8]},
                              {n[9], n[10], n[11], n[12]}};
  anim_transform_place(lua_isnil(L, 2) ? NULL : transform_at(L, 2), &own, lua_toboolean(L, 3),
                       lua_toboolean(L, 4), transform_at(L, 1));
  return 0;
}

/* (out, actor, x, y, z, qx, qy, qz, qw) */
static int l_joint(lua_State *L) {
  double n[7];
  for (int i = 0; i < 7; i++)
    n[i] = bind_number(L, 3 + i, "", "joint");
  anim_transform_joint(transform_at(L, 2), n, n + 3, transform_at(L, 1));
  return 0;
}

/* (transform, flat, x, y, z) */
static int l_point(lua_State *L) {
  static const char *const names[] = {"x", "y", "z"};
  double point[3], out[3];
  bind_arguments(L, 3, names, 3, point, "");
  anim_transform_point(transform_at(L, 1), lua_toboolean(L, 2), point, out);
  return bind_push_numbers(L, out, 3);
}

static int l_flat(lua_State *L) {
  double out[4];
  anim_transform_flat(transform_at(L, 1), out);
  return bind_push_numbers(L, out, 4);
}

static int l_rigid(lua_State *L) {
  double out[6];
  anim_transform_rigid(transform_at(L, 1), out);
  return bind_push_numbers(L, out, 6);
}

HOT_CALL(transform_place, "transform_place", "",
         (HOT_BOX(Transform) into, HOT_OPT_BOX(Transform) parent, bool is_3d, bool flips_picture,
          double x, double y, double z, double angle, double yaw, double pitch, double sx,
          double sy, double sz, double qx, double qy, double qz, double qw)) {
  const anim_placement own = {{x, y, z}, angle, yaw, pitch, {sx, sy, sz}, {qx, qy, qz, qw}};
  anim_transform_place(hot_opt_object(parent), &own, is_3d, flips_picture, bind_unbox(into));
  return 1;
}

HOT_CALL(transform_point, "transform_point", "3",
         (HOT_BOX(Transform) transform, bool flat, double x, double y, double z, double *out)) {
  anim_transform_point(bind_unbox(transform), flat, (const double[]){x, y, z}, out);
  return 1;
}

HOT_CALL(transform_flat, "transform_flat", "4", (HOT_BOX(Transform) transform, double *out)) {
  anim_transform_flat(bind_unbox(transform), out);
  return 1;
}

void bind_open_transform(lua_State *L) {
  static const luaL_Reg functions[] = {{"new_transform", l_new},
                                       {"transform_place", l_place},
                                       {"transform_joint", l_joint},
                                       {"transform_point", l_point},
                                       {"transform_flat", l_flat},
                                       {"transform_rigid", l_rigid},
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_transform_type, NULL, NULL);
}
