/* anim.crowd */
#include "core/dance/crowd.h"

#include "bind/dance/dance.h"

static void release(void *crowd) { anim_crowd_free(crowd); }
static const bind_type crowd_type = {"anim.Crowd", release};

static anim_crowd *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &crowd_type, call, "self");
}

static int check_figure(lua_State *L, const char *call) {
  return bind_integer(L, 2, 1, check_self(L, call)->count, call, "figure") - 1;
}

static int l_new(lua_State *L) {
  const char *call = "anim.crowd";
  lua_settop(L, 2);
  bind_box *box = bind_new(L, &crowd_type); /* first, since it may run the skeleton's finaliser */
  anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  if (bind_number(L, 2, call, "count") > ANIM_MAX_CROWD)
    bind_error(L, call, "count: %s is past the limit of %d figures", bind_describe(L, 2),
               ANIM_MAX_CROWD);
  const int count = bind_integer(L, 2, 0, ANIM_MAX_CROWD, call, "count");
  anim_crowd *crowd;
  anim_error err;
  bind_ok(L, call, anim_crowd_new(skeleton, count, &crowd, &err), &err);
  box->object = crowd;
  const size_t each = sizeof(anim_crowd_batch) + (size_t)crowd->row_count * sizeof(anim_crowd_row);
  bind_pressure(L, sizeof *crowd + (size_t)crowd->batch_count * each +
                       (size_t)skeleton->count * sizeof(anim_crowd_step));
  return 1;
}

static int l_count(lua_State *L) {
  lua_pushinteger(L, check_self(L, "crowd:count")->count);
  return 1;
}

static int l_set(lua_State *L) {
  const char *call = "crowd:set";
  const int figure = check_figure(L, call);
  const anim_routine *routine = lua_isnoneornil(L, 3) ? NULL : bind_routine(L, 3, call);
  const double offset = bind_opt_number(L, 4, 0, call, "offset");
  const double weight = bind_opt_number(L, 5, 1, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_crowd_set(check_self(L, call), figure, routine, offset, weight, &err),
          &err);
  lua_settop(L, 1);
  return 1;
}

static int l_apply(lua_State *L) {
  const char *call = "crowd:apply";
  anim_crowd *crowd = check_self(L, call);
  const double seconds = bind_number(L, 2, call, "seconds");
  anim_crowd_apply_shared(bind_context(L, call), crowd, seconds, NULL);
  lua_settop(L, 1);
  return 1;
}

static int l_rotation(lua_State *L) {
  const char *call = "crowd:rotation";
  const anim_crowd *crowd = check_self(L, call);
  const int figure = check_figure(L, call);
  double q[4];
  anim_crowd_rotation(crowd, figure, bind_joint(L, 3, crowd->skeleton, call, "joint"), q, NULL);
  return bind_push_numbers(L, q, 4);
}

static int l_pose(lua_State *L) {
  const char *call = "crowd:pose";
  const int figure = check_figure(L, call);
  anim_pose *pose = bind_object(L, 3, &bind_pose_type, call, "pose");
  anim_error err;
  bind_ok(L, call, anim_crowd_pose(check_self(L, call), figure, pose, &err), &err);
  lua_settop(L, 3);
  return 1;
}

static int l_matrices(lua_State *L) {
  const char *call = "crowd:matrices";
  const anim_crowd *crowd = check_self(L, call);
  if (lua_isnoneornil(L, 2)) {
    lua_settop(L, 1);
    bind_new_buffer(L, (size_t)crowd->count * (size_t)crowd->skeleton->count * 16, call);
  }
  const anim_buffer out = bind_buffer(L, 2, call, "out");
  anim_error err;
  bind_ok(L, call,
          anim_crowd_matrices_shared(bind_context(L, call), check_self(L, call), &out, &err), &err);
  lua_settop(L, 2);
  return 1;
}

static bool has_figure(const anim_crowd *crowd, int figure) {
  return crowd && figure >= 1 && figure <= crowd->count;
}

HOT_CALL(crowd_apply, "Crowd:apply", "self",
         (hot_context context, HOT_BOX(Crowd) self, double seconds)) {
  anim_crowd *crowd = bind_unbox(self);
  return crowd && anim_crowd_apply_shared(bind_unbox(context), crowd, seconds, NULL) == ANIM_OK;
}

HOT_CALL(crowd_matrices, "Crowd:matrices", "into",
         (hot_context context, HOT_BOX(Crowd) self, HOT_BOX(Buffer) into)) {
  anim_crowd *crowd = bind_unbox(self);
  return crowd &&
         anim_crowd_matrices_shared(bind_unbox(context), crowd, bind_unbox(into), NULL) == ANIM_OK;
}

HOT_CALL(crowd_set, "Crowd:set", "self",
         (HOT_BOX(Crowd) self, int figure, HOT_OPT_BOX(Routine) routine, hot_opt offset,
          hot_opt weight)) {
  anim_crowd *crowd = bind_unbox(self);
  return has_figure(crowd, figure) && !hot_released(routine) &&
         anim_crowd_set(crowd, figure - 1, hot_opt_object(routine), hot_or(offset, 0),
                        hot_or(weight, 1), NULL) == ANIM_OK;
}

HOT_CALL(crowd_pose, "Crowd:pose", "pose", (HOT_BOX(Crowd) self, int figure, HOT_BOX(Pose) pose)) {
  anim_crowd *crowd = bind_unbox(self);
  return has_figure(crowd, figure) && bind_unbox(pose) &&
         anim_crowd_pose(crowd, figure - 1, bind_unbox(pose), NULL) == ANIM_OK;
}

HOT_CALL(crowd_rotation, "Crowd:rotation", "4",
         (HOT_BOX(Crowd) self, int figure, HOT_JOINT(joint), double *out)) {
  const anim_crowd *crowd = bind_unbox(self);
  return has_figure(crowd, figure) &&
         anim_crowd_rotation(crowd, figure - 1, bind_hot_joint(crowd->skeleton, joint_name, joint),
                             out, NULL) == ANIM_OK;
}

void bind_open_crowd(lua_State *L) {
  static const luaL_Reg functions[] = {{"crowd", l_new}, {0}};
  static const luaL_Reg methods[] = {{"count", l_count},
                                     {"set", l_set},
                                     {"apply", l_apply},
                                     {"rotation", l_rotation},
                                     {"pose", l_pose},
                                     {"matrices", l_matrices},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &crowd_type, methods, NULL);
}
