/* A character's cross-fades. Private. */
#include "core/character/cross_fade.h"

#include "bind/character/character.h"

/* (pose, other, weight, way, afresh) */
static int l_cross_fade(lua_State *L) {
  const char *call = "character:update";
  const anim_buffer way = bind_buffer(L, 4, call, "way");
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "pose");
  anim_pose *other = bind_object(L, 2, &bind_pose_type, call, "other");
  const double weight = bind_number(L, 3, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_cross_fade(pose, other, weight, &way, lua_toboolean(L, 5), &err), &err);
  return 0;
}

HOT_CALL(cross_fade, "cross_fade", "",
         (HOT_BOX(Pose) pose, HOT_BOX(Pose) other, double weight, HOT_BOX(Buffer) way,
          bool afresh)) {
  return bind_unbox(pose) && bind_unbox(other) &&
         anim_cross_fade(bind_unbox(pose), bind_unbox(other), weight, bind_unbox(way), afresh,
                         NULL) == ANIM_OK;
}

void bind_open_cross_fade(lua_State *L) {
  static const luaL_Reg functions[] = {{"cross_fade", l_cross_fade}, {0}};
  bind_functions(L, functions);
}
