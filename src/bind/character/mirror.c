/* The mirroring of a character's clips. Private. */
#include "core/character/mirror.h"

#include "bind/character/character.h"

/* (skeleton, plan) */
static int l_plan(lua_State *L) {
  const char *call = "character:play";
  const anim_buffer plan = bind_buffer(L, 2, call, "plan");
  const anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  anim_error err;
  bind_ok(L, call, anim_mirror_plan(skeleton, &plan, &err), &err);
  return 0;
}

/* (pose, plan) */
static int l_pose(lua_State *L) {
  const char *call = "character:update";
  const anim_buffer plan = bind_buffer(L, 2, call, "plan");
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "pose");
  anim_error err;
  bind_ok(L, call, anim_mirror_pose(pose, &plan, &err), &err);
  return 0;
}

HOT_CALL(mirror_pose, "mirror_pose", "", (HOT_BOX(Pose) pose, HOT_BOX(Buffer) plan)) {
  return bind_unbox(pose) && anim_mirror_pose(bind_unbox(pose), bind_unbox(plan), NULL) == ANIM_OK;
}

void bind_open_mirror(lua_State *L) {
  static const luaL_Reg functions[] = {{"mirror_plan", l_plan}, {"mirror_pose", l_pose}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MIRROR_PLAN);
  lua_setfield(L, -2, "mirror_plan_size");
}
