/* What lua/anim/stage/camera.lua calls. */
#include "core/stage/view.h"

#include "bind/stage/stage.h"
#include "core/stage/follow.h"
#include <string.h>

const bind_type bind_view_type = {"anim.Lens", NULL};

static int l_new(lua_State *L) {
  bind_new_inline(L, &bind_view_type, sizeof(anim_view), "anim.stage");
  return 1;
}

static anim_camera read_camera(lua_State *L, int index, anim_camera camera, const char *call) {
  static const bind_field flat[] = {BIND_FIELD(anim_camera, x, BIND_DOUBLE),
                                    BIND_FIELD(anim_camera, y, BIND_DOUBLE),
                                    BIND_FIELD(anim_camera, zoom, BIND_DOUBLE),
                                    BIND_FIELD(anim_camera, angle, BIND_DOUBLE),
                                    BIND_KEY("position"),
                                    BIND_KEY("follow"),
                                    BIND_KEY("dead_zone"),
                                    BIND_KEY("look_ahead"),
                                    BIND_KEY("smooth"),
                                    BIND_KEY("offset"),
                                    BIND_KEY("bounds"),
                                    {0}};
  static const bind_field spatial[] = {BIND_KEY("position"),
                                       BIND_KEY("target"),
                                       BIND_KEY("actor"),
                                       BIND_KEY("name"),
                                       BIND_KEY("joint"),
                                       BIND_KEY("up"),
                                       BIND_FIELD(anim_camera, fov, BIND_DOUBLE),
                                       {"near", BIND_DOUBLE, offsetof(anim_camera, near_plane)},
                                       {"far", BIND_DOUBLE, offsetof(anim_camera, far_plane)},
                                       {0}};
  bind_options(L, index, camera.is_3d ? spatial : flat, &camera, call, "camera");
  bind_option_numbers(L, index, "position", camera.position, 3, call, "camera");
  bind_option_numbers(L, index, "target", camera.target, 3, call, "camera");
  bind_option_numbers(L, index, "up", camera.up, 3, call, "camera");
  return camera;
}

/* (call, view, camera, is_3d, width, height, matrix) gives the yaw and the pitch. */
static int l_set(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  anim_view *view = bind_object(L, 2, &bind_view_type, call, "self");
  const double width = bind_number(L, 5, call, "width"), height = bind_number(L, 6, call, "height");
  const anim_camera camera =
      read_camera(L, 3, anim_camera_defaults(lua_toboolean(L, 4), width, height), call);
  const anim_buffer matrix = bind_buffer(L, 7, call, "matrix");
  anim_error err;
  bind_ok(L, call, anim_check_room(&matrix, 16, "matrix", &err), &err);
  if (anim_view_set(view, &camera, width, height, &err) != ANIM_OK)
    bind_error(L, call, "camera, %s", err.message);
  memcpy(matrix.data, view->matrix, sizeof view->matrix);
  return bind_push_numbers(L, (const double[]){view->yaw, view->pitch}, 2);
}

/* () gives a 3D camera's z, fov, near and far. */
static int l_defaults(lua_State *L) {
  const anim_camera it = anim_camera_defaults(true, 0, 0);
  return bind_push_numbers(L, (const double[]){it.position[2], it.fov, it.near_plane, it.far_plane},
                           4);
}

static const anim_view *read_point(lua_State *L, double point[3], const char *call) {
  static const char *const names[] = {"x", "y", "z"};
  bind_arguments(L, 2, names, 3, point, call);
  return bind_object(L, 1, &bind_view_type, call, "self");
}

static int l_project(lua_State *L) {
  double point[3], out[3];
  if (anim_view_project(read_point(L, point, "view:project"), point, out))
    return bind_push_numbers(L, out, 3);
  lua_pushnil(L);
  return 1;
}

static int l_distance(lua_State *L) {
  double point[3];
  lua_pushnumber(L, anim_view_distance(read_point(L, point, "view:distance"), point));
  return 1;
}

static int l_depth(lua_State *L) {
  double point[3];
  lua_pushnumber(L, anim_view_depth(read_point(L, point, "view:depth"), point));
  return 1;
}

static int l_key_light(lua_State *L) {
  double point[3];
  anim_view_key_light(bind_object(L, 1, &bind_view_type, "stage:draw", "view"), point);
  return bind_push_numbers(L, point, 3);
}

/* (last target, anchor, eased, lead, target, dead_zone, look_ahead, smooth, dt) gives the new
   anchor, eased and lead. */
static int l_follow(lua_State *L) {
  static const char *const names[] = {"follow",    "follow",     "follow", "follow", "follow",
                                      "dead_zone", "look_ahead", "smooth", "dt"};
  double n[ANIM_COUNT(names)];
  bind_arguments(L, 1, names, ANIM_COUNT(names), n, "camera");
  anim_error err;
  for (size_t i = 5; i < ANIM_COUNT(names); i++)
    bind_ok(L, "camera", anim_check_not_negative(n[i], names[i], &err), &err);
  anim_follow it = {n[0], n[1], n[2], n[3]};
  anim_follow_step(&it, &(anim_follow_opts){n[5], n[6], n[7]}, n[4], n[8]);
  return bind_push_numbers(L, (const double[]){it.anchor, it.eased, it.lead}, 3);
}

HOT_CALL(view_project, "view_project", "nil|3",
         (HOT_BOX(Lens) view, double x, double y, double z, double *out)) {
  return 1 + anim_view_project(bind_unbox(view), (const double[]){x, y, z}, out);
}

HOT_FORMULA(view_distance, "view_distance", (HOT_BOX(Lens) view, double x, double y, double z)) {
  return anim_view_distance(bind_unbox(view), (const double[]){x, y, z});
}

HOT_FORMULA(view_depth, "view_depth", (HOT_BOX(Lens) view, double x, double y, double z)) {
  return anim_view_depth(bind_unbox(view), (const double[]){x, y, z});
}

void bind_open_view(lua_State *L) {
  static const luaL_Reg functions[] = {{"new_view", l_new},
                                       {"view_set", l_set},
                                       {"view_defaults", l_defaults},
                                       {"view_project", l_project},
                                       {"view_distance", l_distance},
                                       {"view_depth", l_depth},
                                       {"view_key_light", l_key_light},
                                       {"follow_step", l_follow},
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_view_type, NULL, NULL);
}
