/* What lua/anim/character/face.lua and gaze.lua call, with arguments that they have checked. */
#include "core/character/face.h"

#include "bind/character/character.h"

static const char *const CALL = "character:update";

/* (seconds, seed) */
static int l_blink(lua_State *L) {
  lua_pushnumber(L, anim_blink(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  return 1;
}

/* (pose, head, the offset's x, y, z, the target's x, y, z) gives a yaw and a pitch. */
static int l_angles(lua_State *L) {
  const anim_pose *pose = bind_object(L, 1, &bind_pose_type, CALL, "pose");
  double points[6], angles[2];
  for (int i = 0; i < 6; i++)
    points[i] = luaL_checknumber(L, 3 + i);
  anim_error err;
  bind_ok(
      L, CALL,
      anim_gaze_angles(pose, (int)luaL_checkinteger(L, 2) - 1, points, points + 3, angles, &err),
      &err);
  return bind_push_numbers(L, angles, 2);
}

/* (pose, eye, yaw, pitch) */
static int l_turn(lua_State *L) {
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, CALL, "pose");
  const int eye = (int)luaL_checkinteger(L, 2) - 1;
  anim_error err;
  bind_ok(L, CALL, anim_turn_eye(pose, eye, luaL_checknumber(L, 3), luaL_checknumber(L, 4), &err),
          &err);
  return 0;
}

HOT_FORMULA(blink, "blink", (double seconds, double seed)) { return anim_blink(seconds, seed); }

HOT_CALL(gaze_angles, "gaze_angles", "2",
         (HOT_BOX(Pose) pose, int head, double ox, double oy, double oz, double x, double y,
          double z, double *out)) {
  return bind_unbox(pose) && anim_gaze_angles(bind_unbox(pose), head - 1, (double[]){ox, oy, oz},
                                              (double[]){x, y, z}, out, NULL) == ANIM_OK;
}

HOT_CALL(turn_eye, "turn_eye", "", (HOT_BOX(Pose) pose, int eye, double yaw, double pitch)) {
  return bind_unbox(pose) && anim_turn_eye(bind_unbox(pose), eye - 1, yaw, pitch, NULL) == ANIM_OK;
}

void bind_open_face(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"blink", l_blink}, {"gaze_angles", l_angles}, {"turn_eye", l_turn}, {0}};
  bind_functions(L, functions);
}
