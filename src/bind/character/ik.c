/* anim.ik. */
#include "bind/character/character.h"

static anim_pose *check_pose(lua_State *L, const char *call) {
  return bind_object(L, 1, &bind_pose_type, call, "pose");
}

static void read_target(lua_State *L, int index, double *out, const char *call) {
  static const char *const places[] = {"x", "y", "z"};
  for (int i = 0; i < 3; i++)
    out[i] = bind_number(L, index + i, call, places[i]);
}

static int l_two_bone(lua_State *L) {
  static const bind_field fields[] = {
      BIND_FIELD(anim_two_bone_opts, weight, BIND_DOUBLE), BIND_KEY("pole"), {0}};
  const char *call = "anim.ik.two_bone";
  const anim_skeleton *skeleton = check_pose(L, call)->skeleton;
  const int upper = bind_joint(L, 2, skeleton, call, "upper");
  const int middle = bind_joint(L, 3, skeleton, call, "middle");
  const int tip = bind_joint(L, 4, skeleton, call, "tip");
  double target[3];
  read_target(L, 5, target, call);
  anim_two_bone_opts opts;
  anim_two_bone_defaults(&opts, sizeof opts);
  bind_options(L, 8, fields, &opts, call, NULL);
  opts.has_pole = bind_option_numbers(L, 8, "pole", opts.pole, 3, call, NULL);
  anim_error err;
  bind_ok(L, call, anim_ik_two_bone(check_pose(L, call), upper, middle, tip, target, &opts, &err),
          &err);
  lua_settop(L, 1);
  return 1;
}

static int l_look_at(lua_State *L) {
  static const bind_field fields[] = {BIND_FIELD(anim_look_at_opts, weight, BIND_DOUBLE),
                                      BIND_FIELD(anim_look_at_opts, limit, BIND_DOUBLE),
                                      BIND_KEY("axis"),
                                      {0}};
  const char *call = "anim.ik.look_at";
  const int joint = bind_joint(L, 2, check_pose(L, call)->skeleton, call, "joint");
  double target[3];
  read_target(L, 3, target, call);
  anim_look_at_opts opts;
  anim_look_at_defaults(&opts, sizeof opts);
  bind_options(L, 6, fields, &opts, call, NULL);
  opts.has_axis = bind_option_numbers(L, 6, "axis", opts.axis, 3, call, NULL);
  anim_error err;
  bind_ok(L, call, anim_ik_look_at(check_pose(L, call), joint, target, &opts, &err), &err);
  lua_settop(L, 1);
  return 1;
}

/* Gives whether there is a vector at `index`, as three numbers. */
static bool read_vector(lua_State *L, int index, double *out, const char *call) {
  if (lua_isnoneornil(L, index))
    return false;
  read_target(L, index, out, call);
  return true;
}

/* A character's goals, whose options are checked already, and come as plain numbers:
   (pose, upper, middle, tip, x, y, z, weight, pole's x, y, z or nil) */
static int l_reach(lua_State *L) {
  const char *call = "anim.ik.two_bone";
  anim_pose *pose = check_pose(L, call);
  anim_two_bone_opts opts = {.size = sizeof opts, .weight = bind_number(L, 8, call, "weight")};
  opts.has_pole = read_vector(L, 9, opts.pole, call);
  double target[3];
  read_target(L, 5, target, call);
  anim_error err;
  bind_ok(L, call,
          anim_ik_two_bone(pose, (int)lua_tointeger(L, 2) - 1, (int)lua_tointeger(L, 3) - 1,
                           (int)lua_tointeger(L, 4) - 1, target, &opts, &err),
          &err);
  return 0;
}

/* (pose, joint, x, y, z, weight, limit, axis's x, y, z or nil) */
static int l_gaze(lua_State *L) {
  const char *call = "anim.ik.look_at";
  anim_pose *pose = check_pose(L, call);
  anim_look_at_opts opts = {.size = sizeof opts,
                            .weight = bind_number(L, 6, call, "weight"),
                            .limit = bind_number(L, 7, call, "limit")};
  opts.has_axis = read_vector(L, 8, opts.axis, call);
  double target[3];
  read_target(L, 3, target, call);
  anim_error err;
  bind_ok(L, call, anim_ik_look_at(pose, (int)lua_tointeger(L, 2) - 1, target, &opts, &err), &err);
  return 0;
}

HOT_CALL(two_bone, "ik.two_bone", "box",
         (HOT_BOX(Pose) box, HOT_JOINT(upper), HOT_JOINT(middle), HOT_JOINT(tip), double x,
          double y, double z, HOT_FIELD hot_opt weight, HOT_FIELD hot_triple pole)) {
  anim_pose *pose = bind_unbox(box);
  anim_two_bone_opts opts;
  anim_two_bone_defaults(&opts, sizeof opts);
  opts.weight = hot_or(weight, opts.weight);
  opts.has_pole = hot_copy(pole, opts.pole);
  return pose && anim_ik_two_bone(pose, bind_hot_joint(pose->skeleton, upper_name, upper),
                                  bind_hot_joint(pose->skeleton, middle_name, middle),
                                  bind_hot_joint(pose->skeleton, tip_name, tip),
                                  (double[]){x, y, z}, &opts, NULL) == ANIM_OK;
}

HOT_CALL(look_at, "ik.look_at", "box",
         (HOT_BOX(Pose) box, HOT_JOINT(joint), double x, double y, double z,
          HOT_FIELD hot_opt weight, HOT_FIELD hot_opt limit, HOT_FIELD hot_triple axis)) {
  anim_pose *pose = bind_unbox(box);
  anim_look_at_opts opts;
  anim_look_at_defaults(&opts, sizeof opts);
  opts.weight = hot_or(weight, opts.weight);
  opts.limit = hot_or(limit, opts.limit);
  opts.has_axis = hot_copy(axis, opts.axis);
  return pose && anim_ik_look_at(pose, bind_hot_joint(pose->skeleton, joint_name, joint),
                                 (double[]){x, y, z}, &opts, NULL) == ANIM_OK;
}

HOT_CALL(reach, "reach", "",
         (HOT_BOX(Pose) box, int upper, int middle, int tip, double x, double y, double z,
          double weight, hot_opt px, hot_opt py, hot_opt pz)) {
  const double pole[] = {px, py, pz};
  return hot_two_bone(box, NULL, upper, NULL, middle, NULL, tip, x, y, z, weight,
                      isnan(px) ? NULL : pole);
}

HOT_CALL(gaze, "gaze", "",
         (HOT_BOX(Pose) box, int joint, double x, double y, double z, double weight, double limit,
          hot_opt ax, hot_opt ay, hot_opt az)) {
  const double axis[] = {ax, ay, az};
  return hot_look_at(box, NULL, joint, x, y, z, weight, limit, isnan(ax) ? NULL : axis);
}

void bind_open_ik(lua_State *L) {
  static const luaL_Reg ik[] = {{"two_bone", l_two_bone}, {"look_at", l_look_at}, {0}};
  static const luaL_Reg functions[] = {{"reach", l_reach}, {"gaze", l_gaze}, {0}};
  lua_newtable(L);
  bind_functions(L, ik);
  lua_setfield(L, -2, "ik");
  bind_functions(L, functions);
}
