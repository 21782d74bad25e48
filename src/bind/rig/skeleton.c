/* Skeletons and masks. lua/anim/rig/skeleton.lua resolves names and roles, and then comes here. */
#include "bind/rig/rig.h"
#include "core/base/spelling.h"
#include <stdio.h>
#include <string.h>

#define VALUES_KEY "anim.skeletons"

static void release_skeleton(void *skeleton) { anim_skeleton_free(skeleton); }
static void release_mask(void *mask) { anim_mask_free(mask); }
const bind_type bind_skeleton_type = {"anim.Skeleton", release_skeleton};
const bind_type bind_mask_type = {"anim.Mask", release_mask};

static int find_joint(lua_State *L, int index, const anim_skeleton *skeleton, const char *call,
                      const char *place) {
  size_t length;
  if (lua_type(L, index) == LUA_TNUMBER)
    return bind_hot_joint(skeleton, NULL, lua_tonumber(L, index));
  if (lua_type(L, index) != LUA_TSTRING)
    bind_expected(L, index, call, place, "a joint's name, role or index");
  const char *name = lua_tolstring(L, index, &length);
  return anim_skeleton_find_text(skeleton, name, length);
}

int bind_joint(lua_State *L, int index, const anim_skeleton *skeleton, const char *call,
               const char *place) {
  const int joint = find_joint(L, index, skeleton, call, place);
  if (joint >= 0)
    return joint;
  if (lua_type(L, index) == LUA_TNUMBER)
    return bind_integer(L, index, 1, skeleton->count, call, place) - 1;
  anim_guess guess = {.word = lua_tostring(L, index)};
  if (anim_role_find(guess.word, lua_rawlen(L, index)) >= 0)
    bind_error(L, call, "%s: no joint of this skeleton plays the role \"%s\"", place, guess.word);
  for (int i = 0; i < skeleton->count; i++)
    if (skeleton->names.of[i])
      anim_guess_offer(&guess, skeleton->names.of[i]);
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    if (skeleton->roles[role] >= 0)
      anim_guess_offer(&guess, anim_role_name(role));
  bind_error(L, call, "%s: unknown joint %s%s", place, bind_describe(L, index), guess.hint);
}

const anim_mask *bind_opt_mask(lua_State *L, int index, const char *call) {
  return lua_isnoneornil(L, index) ? NULL : bind_object(L, index, &bind_mask_type, call, "mask");
}

/* Stores the skeleton on top of the stack in a weak table, under its address. */
static void remember(lua_State *L, anim_skeleton *skeleton) {
  lua_getfield(L, LUA_REGISTRYINDEX, VALUES_KEY);
  lua_pushlightuserdata(L, skeleton);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

void bind_push_skeleton(lua_State *L, anim_skeleton *skeleton) {
  lua_getfield(L, LUA_REGISTRYINDEX, VALUES_KEY);
  lua_pushlightuserdata(L, skeleton);
  lua_rawget(L, -2);
  lua_remove(L, -2);
  if (!lua_isnil(L, -1))
    return;
  lua_pop(L, 1);
  bind_box *box = bind_new(L, &bind_skeleton_type);
  box->object = anim_skeleton_retain(skeleton);
  remember(L, skeleton);
}

/* Reads a field of the joint on top of the stack, if it has it. */
static void read_part(lua_State *L, const char *key, float *out, int count, int joint,
                      const char *call) {
  lua_getfield(L, -1, key);
  if (!lua_isnil(L, -1)) {
    char place[48];
    (void)snprintf(place, sizeof place, "joint %d, %s", joint + 1, key);
    double values[4];
    bind_numbers(L, -1, values, count, call, place);
    for (int i = 0; i < count; i++) {
      anim_error err;
      bind_ok(L, call, anim_check_float(values[i], place, &err), &err);
      out[i] = (float)values[i];
    }
  }
  lua_pop(L, 1);
}

/* A number from 1 in a list, as one from 0; -1 for none. */
static int32_t read_index(lua_State *L, int list, int joint) {
  lua_rawgeti(L, list, joint + 1);
  const int32_t index = (int32_t)lua_tointeger(L, -1) - 1;
  lua_pop(L, 1);
  return index;
}

static void read_transform(lua_State *L, int list, int index, anim_joint *joint, const char *call) {
  lua_rawgeti(L, list, index + 1);
  if (lua_istable(L, -1)) {
    read_part(L, "position", joint->position, 3, index, call);
    read_part(L, "rotation", joint->rotation, 4, index, call);
    read_part(L, "scale", joint->scale, 3, index, call);
  }
  lua_pop(L, 1);
}

/* (call, joints, names, parents, roles, fit, first frame): the lists are by joint, and the names,
   parents and roles are already checked. */
static int l_new(lua_State *L) {
  lua_settop(L, 7);
  const char *call = luaL_checkstring(L, 1);
  for (int list = 2; list <= 5; list++)
    luaL_checktype(L, list, LUA_TTABLE);
  anim_skeleton_opts opts;
  anim_skeleton_defaults(&opts, sizeof opts);
  opts.count = lua_rawlen(L, 2);
  anim_joint *joints = lua_newuserdata(L, opts.count * sizeof *joints);
  for (int i = 0; i < (int)opts.count; i++) {
    lua_rawgeti(L, 3, i + 1);
    joints[i] = (anim_joint){.name = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL,
                             .parent = read_index(L, 4, i),
                             .role = read_index(L, 5, i),
                             .rotation = {0, 0, 0, 1},
                             .scale = {1, 1, 1}};
    lua_pop(L, 1);
    read_transform(L, 2, i, &joints[i], call);
  }
  opts.joints = joints;
  opts.fit = lua_toboolean(L, 6);
  if (lua_istable(L, 7)) {
    anim_joint *first = lua_newuserdata(L, opts.count * sizeof *first);
    for (int i = 0; i < (int)opts.count; i++) {
      first[i] = joints[i];
      read_transform(L, 7, i, &first[i], call);
    }
    opts.first_frame = first;
  }
  bind_read_morphs(L, 2, &opts);
  bind_box *box = bind_new(L, &bind_skeleton_type);
  anim_skeleton *skeleton;
  anim_error err;
  bind_ok(L, call, anim_skeleton_new(&opts, &skeleton, &err), &err);
  box->object = skeleton;
  remember(L, skeleton);
  bind_pressure(L, sizeof *skeleton + opts.count * sizeof *joints);
  return 1;
}

static anim_skeleton *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &bind_skeleton_type, call, "self");
}

static int push_joint(lua_State *L, int joint) {
  if (joint < 0)
    lua_pushnil(L);
  else
    lua_pushinteger(L, joint + 1);
  return 1;
}

static int l_count(lua_State *L) {
  lua_pushinteger(L, check_self(L, "skeleton:count")->count);
  return 1;
}

static int l_name(lua_State *L) {
  const char *call = "skeleton:name";
  const anim_skeleton *skeleton = check_self(L, call);
  lua_pushstring(L, anim_skeleton_name(skeleton, bind_joint(L, 2, skeleton, call, "joint")));
  return 1;
}

static int l_index(lua_State *L) {
  const char *call = "skeleton:index";
  return push_joint(L, bind_joint(L, 2, check_self(L, call), call, "joint"));
}

/* (skeleton, joint, call): skeleton:index, raising under another call's name. */
static int l_joint_index(lua_State *L) {
  const char *call = luaL_checkstring(L, 3);
  return push_joint(L, bind_joint(L, 2, check_self(L, call), call, "joint"));
}

static int l_find(lua_State *L) {
  const char *call = "skeleton:find";
  return push_joint(L, find_joint(L, 2, check_self(L, call), call, "joint"));
}

static int l_parent(lua_State *L) {
  const char *call = "skeleton:parent";
  const anim_skeleton *skeleton = check_self(L, call);
  return push_joint(L, skeleton->parents[bind_joint(L, 2, skeleton, call, "joint")]);
}

/* The joint that plays the role in argument 2, or -1. */
static int read_role(lua_State *L, const anim_skeleton *skeleton, const char *call) {
  anim_guess guess = {.word = bind_string(L, 2, call, "role")};
  const int role = anim_role_find(guess.word, lua_rawlen(L, 2));
  if (role < 0) {
    for (int i = 0; i < ANIM_ROLE_COUNT; i++)
      anim_guess_offer(&guess, anim_role_name(i));
    bind_error(L, call, "unknown role %s%s", bind_describe(L, 2), guess.hint);
  }
  return skeleton->roles[role];
}

/* (skeleton, role): gives the index, which a name does not where joints share one. */
static int l_role_joint(lua_State *L) {
  const char *call = "skeleton:role";
  push_joint(L, read_role(L, check_self(L, call), call));
  return 1;
}

static int l_role(lua_State *L) {
  const char *call = "skeleton:role";
  const anim_skeleton *skeleton = check_self(L, call);
  const int joint = read_role(L, skeleton, call);
  lua_pushstring(L, anim_skeleton_name(skeleton, joint));
  if (lua_isnil(L, -1))
    push_joint(L, joint);
  return 1;
}

static int l_figure(lua_State *L) {
  double values[5];
  anim_skeleton_figure(check_self(L, "skeleton:figure"), values);
  return bind_push_numbers(L, values, 5);
}

static int l_pose(lua_State *L) {
  const char *call = "skeleton:pose";
  anim_skeleton *skeleton = check_self(L, call);
  static const char *const kinds[] = {"rest", "stance", NULL};
  const bool stance = !lua_isnoneornil(L, 2) && bind_choice(L, 2, kinds, call, "kind") == 1;
  bind_box *box = bind_new(L, &bind_pose_type);
  anim_pose *pose;
  anim_error err;
  bind_ok(L, call, (stance ? anim_pose_new_stance : anim_pose_new)(skeleton, &pose, &err), &err);
  box->object = pose;
  bind_pressure(L, ((size_t)skeleton->slots * 3 + (size_t)skeleton->morphs.count) *
                       sizeof pose->locals.rotation[0]);
  return 1;
}

static int push_mask(lua_State *L, const char *call) {
  anim_skeleton *skeleton = check_self(L, call);
  bind_table(L, 2, call, "weights");
  const size_t most = (size_t)skeleton->count;
  int32_t *joints = lua_newuserdata(L, most * sizeof *joints);
  float *weights = lua_newuserdata(L, most * sizeof *weights);
  const int named = lua_gettop(L) + 1;
  lua_newtable(L);
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 3)) {
    const int key = lua_gettop(L) - 1;
    const int joint = bind_joint(L, key, skeleton, call, "weights");
    const char *place = bind_describe(L, key);
    const float weight = bind_float(L, key + 1, call, place);
    lua_rawgeti(L, named, joint + 1);
    if (!lua_isnil(L, -1))
      bind_error(L, call, "%s and %s are the same joint", lua_tostring(L, -1), place);
    lua_pushvalue(L, -2);
    lua_rawseti(L, named, joint + 1);
    joints[count] = joint;
    weights[count++] = weight;
  }
  bind_box *box = bind_new(L, &bind_mask_type);
  anim_mask *mask;
  anim_error err;
  bind_ok(L, call, anim_mask_new(skeleton, joints, weights, count, &mask, &err), &err);
  box->object = mask;
  return 1;
}

static int l_mask(lua_State *L) { return push_mask(L, "skeleton:mask"); }

/* (skeleton, weights, call) */
static int l_new_mask(lua_State *L) { return push_mask(L, luaL_checkstring(L, 3)); }

void bind_open_skeleton(lua_State *L) {
  static const luaL_Reg functions[] = {{"new_skeleton", l_new},
                                       {"role_joint", l_role_joint},
                                       {"joint_index", l_joint_index},
                                       {"new_mask", l_new_mask},
                                       {0}};
  static const luaL_Reg methods[] = {{"count", l_count},
                                     {"name", l_name},
                                     {"index", l_index},
                                     {"find", l_find},
                                     {"parent", l_parent},
                                     {"role", l_role},
                                     {"pose", l_pose},
                                     {"mask", l_mask},
                                     {"figure", l_figure},
                                     {"height", bind_skeleton_height},
                                     {"bounds", bind_skeleton_bounds},
                                     {"morphs", bind_skeleton_morphs},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_skeleton_type, methods, NULL);
  bind_define(L, &bind_mask_type, NULL, NULL);
  bind_open_pose(L);
  bind_open_fit(L);
  bind_open_morphs(L);

  lua_pushinteger(L, ANIM_MAX_JOINTS);
  lua_setfield(L, -2, "max_joints");
  lua_pushinteger(L, ANIM_MAIN_ROLES);
  lua_setfield(L, -2, "main_roles");
  lua_newtable(L);
  for (int role = 0; role < ANIM_ROLE_COUNT; role++) {
    lua_pushstring(L, anim_role_name(role));
    lua_rawseti(L, -2, role + 1);
  }
  lua_setfield(L, -2, "roles");

  bind_weak_table(L, VALUES_KEY, "v");
}
