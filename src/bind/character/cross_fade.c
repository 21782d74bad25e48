/* A character's cross-fades. Private. */
#include "core/character/cross_fade.h"

#include "bind/character/character.h"

/* (pose, other, weight, history, mask) */
static int l_cross_fade(lua_State *L) {
  const char *call = "character:update";
  const anim_buffer history = bind_buffer(L, 4, call, "history");
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "pose");
  anim_pose *other = bind_object(L, 2, &bind_pose_type, call, "other");
  const double weight = bind_number(L, 3, call, "weight");
  const anim_mask *mask = bind_opt_mask(L, 5, call);
  anim_error err;
  bind_ok(L, call, anim_cross_fade(pose, other, weight, &history, mask, &err), &err);
  return 0;
}

HOT_CALL(cross_fade, "cross_fade", "",
         (HOT_BOX(Pose) pose, HOT_BOX(Pose) other, double weight, HOT_BOX(Buffer) history,
          HOT_OPT_BOX(Mask) mask)) {
  return bind_unbox(pose) && bind_unbox(other) && !hot_released(mask) &&
         anim_cross_fade(bind_unbox(pose), bind_unbox(other), weight, bind_unbox(history),
                         hot_opt_object(mask), NULL) == ANIM_OK;
}

/* (pose, before, joint, wide, step, history) */
static int l_limit_turn(lua_State *L) {
  const char *call = "character:update";
  const anim_buffer history = bind_buffer(L, 6, call, "history");
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "pose");
  const anim_pose *before = bind_object(L, 2, &bind_pose_type, call, "before");
  const int joint = bind_joint(L, 3, pose->skeleton, call, "joint");
  const double wide = bind_number(L, 4, call, "wide"), step = bind_number(L, 5, call, "step");
  anim_error err;
  bind_ok(L, call, anim_limit_turn(pose, before, joint, wide, step, &history, &err), &err);
  return 0;
}

HOT_CALL(limit_turn, "limit_turn", "",
         (HOT_BOX(Pose) pose, HOT_BOX(Pose) before, int joint, double wide, double step,
          HOT_BOX(Buffer) history)) {
  return bind_unbox(pose) && bind_unbox(before) && joint > 0 &&
         anim_limit_turn(bind_unbox(pose), bind_unbox(before), joint - 1, wide, step,
                         bind_unbox(history), NULL) == ANIM_OK;
}

void bind_open_cross_fade(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"cross_fade", l_cross_fade}, {"limit_turn", l_limit_turn}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_FADE_HISTORY);
  lua_setfield(L, -2, "fade_history");
  lua_pushinteger(L, ANIM_TURN_HISTORY);
  lua_setfield(L, -2, "turn_history");
}
