/* The morphs of skeletons and poses. lua/anim/rig/morphs.lua checks their tables. */
#include "bind/rig/rig.h"
#include "core/base/spelling.h"

static int hot_morph(const anim_skeleton *skeleton, const char *name, double number) {
  if (name)
    return anim_names_find(&skeleton->morphs.names, name, (size_t)number);
  const bool within = number >= 1 && number <= skeleton->morphs.count;
  return within && number == (int)number ? (int)number - 1 : -1;
}

int bind_morph(lua_State *L, int index, const anim_skeleton *skeleton, const char *call,
               const char *place) {
  const anim_morphs *morphs = &skeleton->morphs;
  const int type = lua_type(L, index);
  if (type != LUA_TNUMBER && type != LUA_TSTRING)
    bind_expected(L, index, call, place, "a morph's name or index");
  if (morphs->count == 0)
    bind_error(L, call, "%s: unknown morph %s (this skeleton has none)", place,
               bind_describe(L, index));
  if (type == LUA_TNUMBER)
    return bind_integer(L, index, 1, morphs->count, call, place) - 1;
  anim_guess guess = {.word = lua_tostring(L, index)};
  const int morph = anim_names_find(&morphs->names, guess.word, lua_rawlen(L, index));
  if (morph >= 0)
    return morph;
  for (int i = 0; i < morphs->count; i++)
    if (morphs->names.of[i])
      anim_guess_offer(&guess, morphs->names.of[i]);
  bind_error(L, call, "%s: unknown morph %s%s", place, bind_describe(L, index), guess.hint);
}

static double number_at(lua_State *L, int list, int index) {
  lua_rawgeti(L, list, index);
  const double value = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

/* From { joint, weight, name = , expression = { binary, three overrides, morph, weight, ... } },
   which is on top of the stack. The table keeps an expression's memory alive. */
static anim_morph read_morph(lua_State *L) {
  enum { HEAD = 1 + ANIM_EXPRESSION_GROUPS };
  const int at = lua_gettop(L), list = at + 2;
  lua_getfield(L, at, "name");
  lua_getfield(L, at, "expression");
  anim_morph morph = {lua_tostring(L, at + 1), (int32_t)number_at(L, at, 1) - 1,
                      (float)number_at(L, at, 2), NULL};
  if (lua_istable(L, list)) {
    const size_t count = (lua_rawlen(L, list) - HEAD) / 2;
    anim_expression_opts *opts = lua_newuserdata(L, sizeof *opts + count * sizeof *opts->binds);
    anim_morph_bind *binds = (anim_morph_bind *)(opts + 1);
    *opts = (anim_expression_opts){binds, count, number_at(L, list, 1) != 0, {0}};
    for (int group = 0; group < ANIM_EXPRESSION_GROUPS; group++)
      opts->overrides[group] = (int32_t)number_at(L, list, 2 + group);
    for (int i = 0; i < (int)count; i++)
      binds[i] = (anim_morph_bind){(int32_t)number_at(L, list, HEAD + 2 * i + 1) - 1,
                                   (float)number_at(L, list, HEAD + 2 * i + 2)};
    lua_setfield(L, at, "memory");
    morph.expression = opts;
  }
  lua_settop(L, at - 1);
  return morph;
}

void bind_read_morphs(lua_State *L, int table, anim_skeleton_opts *opts) {
  lua_getfield(L, table, "morphs");
  const int list = lua_gettop(L);
  if (!lua_istable(L, list))
    return;
  opts->morph_count = lua_rawlen(L, list);
  anim_morph *morphs = lua_newuserdata(L, opts->morph_count * sizeof *morphs);
  for (int i = 0; i < (int)opts->morph_count; i++) {
    lua_rawgeti(L, list, i + 1);
    morphs[i] = read_morph(L);
  }
  opts->morphs = morphs;
}

int bind_skeleton_morphs(lua_State *L) {
  const char *call = "skeleton:morphs";
  lua_settop(L, 1);
  lua_newtable(L);
  /* Making a string may run a finaliser, which may release the skeleton. */
  for (int i = 0;; i++) {
    const anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "self");
    if (i == skeleton->morphs.count)
      return 1;
    if (skeleton->morphs.names.of[i])
      lua_pushstring(L, skeleton->morphs.names.of[i]);
    else
      lua_pushboolean(L, false);
    lua_rawseti(L, 2, i + 1);
  }
}

static bool read_weight(const anim_pose *pose, int morph, double *out) {
  float weight = 0;
  const bool known = anim_pose_morphs(pose, morph, &(anim_buffer){&weight, 1}, NULL) == ANIM_OK;
  *out = weight;
  return known;
}

int bind_pose_morph(lua_State *L) {
  const char *call = "pose:morph";
  const anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "self");
  double weight;
  read_weight(pose, bind_morph(L, 2, pose->skeleton, call, "morph"), &weight);
  return bind_push_numbers(L, &weight, 1);
}

static int blend(lua_State *L, const char *call, double share) {
  anim_pose *pose = bind_object(L, 1, &bind_pose_type, call, "self");
  const int morph = bind_morph(L, 2, pose->skeleton, call, "morph");
  const double weight = bind_number(L, 3, call, "weight");
  const bool named = lua_type(L, 2) == LUA_TSTRING;
  anim_error err;
  bind_ok(L, call, anim_pose_blend_morph(pose, morph, named, weight, share, &err), &err);
  lua_settop(L, 1);
  return 1;
}

int bind_pose_set_morph(lua_State *L) { return blend(L, "pose:set_morph", 1); }

/* (pose, morph, weight, share) */
static int l_blend(lua_State *L) { return blend(L, "character:update", luaL_checknumber(L, 4)); }

/* (skeleton, morph, call) gives its index. */
static int l_index(lua_State *L) {
  const char *call = luaL_checkstring(L, 3);
  const anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  lua_pushinteger(L, bind_morph(L, 2, skeleton, call, "morph") + 1);
  return 1;
}

/* How many are not 0. */
static double count_active(const anim_buffer *weights) {
  size_t active = 0;
  for (size_t i = 0; i < weights->count; i++)
    active += weights->data[i] != 0;
  return (double)active;
}

/* (skeleton, pose, first, out) gives how many of the morphs are away from their rest. */
static int l_changes(lua_State *L) {
  const char *call = "mesh:skin";
  const anim_buffer out = bind_buffer(L, 4, call, "out");
  const anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  const anim_pose *pose = bind_object(L, 2, &bind_pose_type, call, "pose");
  anim_error err;
  bind_ok(L, call, anim_morph_changes(skeleton, pose, (int)lua_tointeger(L, 3) - 1, &out, &err),
          &err);
  lua_pushnumber(L, count_active(&out));
  return 1;
}

static bool hot_blend(anim_pose *pose, const char *name, double morph, double weight,
                      double share) {
  return pose && anim_pose_blend_morph(pose, hot_morph(pose->skeleton, name, morph), name != NULL,
                                       weight, share, NULL) == ANIM_OK;
}

HOT_CALL(pose_morph, "Pose:morph", "1", (HOT_BOX(Pose) self, HOT_JOINT(morph), double *out)) {
  const anim_pose *pose = bind_unbox(self);
  return pose && read_weight(pose, hot_morph(pose->skeleton, morph_name, morph), out);
}

HOT_CALL(pose_set_morph, "Pose:set_morph", "self",
         (HOT_BOX(Pose) self, HOT_JOINT(morph), double weight)) {
  return hot_blend(bind_unbox(self), morph_name, morph, weight, 1);
}

HOT_CALL(blend_morph, "blend_morph", "pose",
         (HOT_BOX(Pose) pose, HOT_JOINT(morph), double weight, double share)) {
  return hot_blend(bind_unbox(pose), morph_name, morph, weight, share);
}

HOT_CALL(morph_changes, "morph_changes", "1",
         (HOT_BOX(Skeleton) skeleton, HOT_BOX(Pose) pose, int first, HOT_BOX(Buffer) into,
          double *out)) {
  if (!bind_unbox(skeleton) || !bind_unbox(pose) ||
      anim_morph_changes(bind_unbox(skeleton), bind_unbox(pose), first - 1, bind_unbox(into),
                         NULL) != ANIM_OK)
    return 0;
  *out = count_active(bind_unbox(into));
  return 1;
}

void bind_open_morphs(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"blend_morph", l_blend}, {"morph_index", l_index}, {"morph_changes", l_changes}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MAX_MORPHS);
  lua_setfield(L, -2, "max_morphs");
  lua_pushinteger(L, ANIM_MORPH_REACH);
  lua_setfield(L, -2, "morph_reach");
}
