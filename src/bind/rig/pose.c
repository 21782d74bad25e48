#include "bind/rig/rig.h"

static void release(void *pose) { anim_pose_free(pose); }
const bind_type bind_pose_type = {"anim.Pose", release};

static anim_pose *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &bind_pose_type, call, "self");
}

static int give_self(lua_State *L) {
  lua_settop(L, 1);
  return 1;
}

static int get_part(lua_State *L, int part, const char *call) {
  const anim_pose *pose = check_self(L, call);
  double values[4];
  anim_pose_get(pose, bind_joint(L, 2, pose->skeleton, call, "joint"), part, values, NULL);
  return bind_push_numbers(L, values, part == ANIM_ROTATION ? 4 : 3);
}

static int set_part(lua_State *L, int part, const char *call) {
  static const char *const places[] = {"x", "y", "z", "w"};
  anim_pose *pose = check_self(L, call);
  const int joint = bind_joint(L, 2, pose->skeleton, call, "joint");
  double values[4] = {0};
  for (int i = 0; i < (part == ANIM_ROTATION ? 4 : 3); i++)
    values[i] = bind_number(L, 3 + i, call, places[i]);
  anim_error err;
  bind_ok(L, call, anim_pose_set(pose, joint, part, values, &err), &err);
  return give_self(L);
}

static int l_position(lua_State *L) { return get_part(L, ANIM_POSITION, "pose:position"); }
static int l_rotation(lua_State *L) { return get_part(L, ANIM_ROTATION, "pose:rotation"); }
static int l_scale(lua_State *L) { return get_part(L, ANIM_SCALE, "pose:scale"); }
static int l_set_position(lua_State *L) { return set_part(L, ANIM_POSITION, "pose:set_position"); }
static int l_set_rotation(lua_State *L) { return set_part(L, ANIM_ROTATION, "pose:set_rotation"); }
static int l_set_scale(lua_State *L) { return set_part(L, ANIM_SCALE, "pose:set_scale"); }

static int l_world(lua_State *L) {
  const char *call = "pose:world";
  const anim_pose *pose = check_self(L, call);
  double values[7];
  anim_pose_world(pose, bind_joint(L, 2, pose->skeleton, call, "joint"), values, NULL);
  return bind_push_numbers(L, values, 7);
}

static int l_reset(lua_State *L) {
  anim_pose_reset(check_self(L, "pose:reset"));
  return give_self(L);
}

static int l_copy(lua_State *L) {
  const char *call = "pose:copy";
  anim_pose *pose = check_self(L, call);
  anim_error err;
  bind_ok(L, call, anim_pose_copy(pose, bind_object(L, 2, &bind_pose_type, call, "other"), &err),
          &err);
  return give_self(L);
}

static int l_blend(lua_State *L) {
  const char *call = "pose:blend";
  anim_pose *pose = check_self(L, call);
  const anim_pose *other = bind_object(L, 2, &bind_pose_type, call, "other");
  const double weight = bind_number(L, 3, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_pose_blend(pose, other, weight, bind_opt_mask(L, 4, call), &err), &err);
  return give_self(L);
}

static int l_matrices(lua_State *L) {
  const char *call = "pose:matrices";
  const anim_pose *pose = check_self(L, call);
  const bind_box *given = bind_test(L, 2, &bind_buffer_type);
  if (!given && lua_isnoneornil(L, 2)) {
    lua_settop(L, 1);
    bind_new_buffer(L, (size_t)pose->skeleton->count * 16, call);
  }
  const anim_buffer out = given ? *(anim_buffer *)given->object : bind_buffer(L, 2, call, "out");
  anim_error err;
  /* Looking up any other kind of `out` may have run a finaliser. */
  bind_ok(L, call, anim_pose_matrices(given ? pose : check_self(L, call), &out, &err), &err);
  lua_settop(L, 2);
  return 1;
}

static int l_skeleton(lua_State *L) {
  bind_push_skeleton(L, anim_pose_skeleton(check_self(L, "pose:skeleton")));
  return 1;
}

static bool read_part(const anim_pose *pose, const char *name, double joint, int part,
                      double *out) {
  return pose && anim_pose_get(pose, bind_hot_joint(pose->skeleton, name, joint), part, out,
                               NULL) == ANIM_OK;
}

static bool write_part(anim_pose *pose, const char *name, double joint, int part,
                       const double *values) {
  return pose && anim_pose_set(pose, bind_hot_joint(pose->skeleton, name, joint), part, values,
                               NULL) == ANIM_OK;
}

HOT_CALL(pose_position, "Pose:position", "3", (HOT_BOX(Pose) self, HOT_JOINT(joint), double *out)) {
  return read_part(bind_unbox(self), joint_name, joint, ANIM_POSITION, out);
}

HOT_CALL(pose_set_position, "Pose:set_position", "self",
         (HOT_BOX(Pose) self, HOT_JOINT(joint), hot_number x, hot_number y, hot_number z)) {
  return write_part(bind_unbox(self), joint_name, joint, ANIM_POSITION, (double[4]){x, y, z});
}

HOT_CALL(pose_rotation, "Pose:rotation", "4", (HOT_BOX(Pose) self, HOT_JOINT(joint), double *out)) {
  return read_part(bind_unbox(self), joint_name, joint, ANIM_ROTATION, out);
}

HOT_CALL(pose_set_rotation, "Pose:set_rotation", "self",
         (HOT_BOX(Pose) self, HOT_JOINT(joint), hot_number x, hot_number y, hot_number z,
          hot_number w)) {
  return write_part(bind_unbox(self), joint_name, joint, ANIM_ROTATION, (double[4]){x, y, z, w});
}

HOT_CALL(pose_scale, "Pose:scale", "3", (HOT_BOX(Pose) self, HOT_JOINT(joint), double *out)) {
  return read_part(bind_unbox(self), joint_name, joint, ANIM_SCALE, out);
}

HOT_CALL(pose_set_scale, "Pose:set_scale", "self",
         (HOT_BOX(Pose) self, HOT_JOINT(joint), hot_number x, hot_number y, hot_number z)) {
  return write_part(bind_unbox(self), joint_name, joint, ANIM_SCALE, (double[4]){x, y, z});
}

HOT_CALL(pose_world, "Pose:world", "7", (HOT_BOX(Pose) self, HOT_JOINT(joint), double *out)) {
  const anim_pose *pose = bind_unbox(self);
  return pose && anim_pose_world(pose, bind_hot_joint(pose->skeleton, joint_name, joint), out,
                                 NULL) == ANIM_OK;
}

HOT_CALL(pose_reset, "Pose:reset", "self", (HOT_BOX(Pose) self)) {
  anim_pose *pose = bind_unbox(self);
  if (pose)
    anim_pose_reset(pose);
  return pose != NULL;
}

HOT_CALL(pose_copy, "Pose:copy", "self", (HOT_BOX(Pose) self, HOT_BOX(Pose) other)) {
  return bind_unbox(self) && bind_unbox(other) &&
         anim_pose_copy(bind_unbox(self), bind_unbox(other), NULL) == ANIM_OK;
}

HOT_CALL(pose_blend, "Pose:blend", "self",
         (HOT_BOX(Pose) self, HOT_BOX(Pose) other, double weight, HOT_OPT_BOX(Mask) mask)) {
  return bind_unbox(self) && bind_unbox(other) && !hot_released(mask) &&
         anim_pose_blend(bind_unbox(self), bind_unbox(other), weight, hot_opt_object(mask), NULL) ==
             ANIM_OK;
}

HOT_CALL(pose_matrices, "Pose:matrices", "into", (HOT_BOX(Pose) self, HOT_BOX(Buffer) into)) {
  return bind_unbox(self) &&
         anim_pose_matrices(bind_unbox(self), bind_unbox(into), NULL) == ANIM_OK;
}

void bind_open_pose(lua_State *L) {
  static const luaL_Reg methods[] = {{"position", l_position},
                                     {"rotation", l_rotation},
                                     {"scale", l_scale},
                                     {"set_position", l_set_position},
                                     {"set_rotation", l_set_rotation},
                                     {"set_scale", l_set_scale},
                                     {"morph", bind_pose_morph},
                                     {"set_morph", bind_pose_set_morph},
                                     {"world", l_world},
                                     {"reset", l_reset},
                                     {"copy", l_copy},
                                     {"blend", l_blend},
                                     {"matrices", l_matrices},
                                     {"skeleton", l_skeleton},
                                     {0}};
  bind_define(L, &bind_pose_type, methods, NULL);
}
