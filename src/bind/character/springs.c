/* A character's springs. Private, so errors name the character's calls. */
#include "core/character/springs.h"

#include "bind/character/character.h"
#include <stdio.h>

static void release(void *springs) { anim_springs_free(springs); }
static const bind_type springs_type = {"anim.Springs", release};

static anim_springs *check_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &springs_type, call, "self");
}

static int l_springs(lua_State *L) {
  const char *call = "anim.character";
  lua_settop(L, 1);
  bind_box *box = bind_new(L, &springs_type);
  anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  anim_springs *springs;
  anim_error err;
  bind_ok(L, call, anim_springs_new(skeleton, &springs, &err), &err);
  box->object = springs;
  return 1;
}

/* The joint that item i of the options names. */
static int listed_joint(lua_State *L, int i, const char *call) {
  char place[32];
  (void)snprintf(place, sizeof place, "joint %d", i);
  lua_rawgeti(L, 2, i);
  const int joint =
      bind_joint(L, lua_gettop(L), anim_springs_skeleton(check_self(L, call)), call, place);
  lua_pop(L, 1);
  return joint;
}

/* The option `radius`: a number, or a list with one for each joint. */
static void read_radius(lua_State *L, anim_chain_opts *opts, int count, const char *call) {
  const int at = bind_option(L, 2, "radius");
  if (at && lua_istable(L, at)) {
    double *radii = lua_newuserdatauv(L, (size_t)count * sizeof *radii, 0);
    bind_numbers(L, at, radii, count, call, "radius");
    opts->radii = radii;
  } else if (at) {
    opts->radius = bind_number(L, at, call, "radius");
  }
}

/* The option `colliders`, as a flag for each. Gives whether it is there. */
static bool read_colliders(lua_State *L, bool listed[ANIM_MAX_COLLIDERS], const char *call) {
  const int at = bind_option(L, 2, "colliders");
  if (!at)
    return false;
  bind_list(L, at, call, "colliders");
  const int count = anim_springs_collider_count(check_self(L, call));
  for (int i = 1; (size_t)i <= lua_rawlen(L, at); i++) {
    if (count == 0)
      bind_error(L, call, "colliders: the character has none yet");
    lua_rawgeti(L, at, i);
    listed[bind_integer(L, -1, 1, count, call, "colliders") - 1] = true;
    lua_pop(L, 1);
  }
  return true;
}

/* (options, call) */
static int l_add(lua_State *L) {
  static const bind_field fields[] = {BIND_ITEMS,
                                      BIND_FIELD(anim_chain_opts, stiffness, BIND_DOUBLE),
                                      BIND_FIELD(anim_chain_opts, damping, BIND_DOUBLE),
                                      BIND_FIELD(anim_chain_opts, gravity, BIND_DOUBLE),
                                      BIND_KEY("radius"),
                                      BIND_KEY("down"),
                                      BIND_KEY("center"),
                                      BIND_KEY("colliders"),
                                      {0}};
  const char *call = luaL_optstring(L, 3, "character:spring");
  bind_table(L, 2, call, "options");
  anim_chain_opts opts = ANIM_CHAIN_DEFAULTS;
  bind_options(L, 2, fields, &opts, call, NULL);
  const size_t count = lua_rawlen(L, 2);
  if (count > ANIM_MAX_JOINTS)
    bind_error(L, call, "expected at most %d joints", ANIM_MAX_JOINTS);
  int *joints = lua_newuserdatauv(L, count * sizeof *joints, 0);
  for (int i = 0; i < (int)count; i++)
    joints[i] = listed_joint(L, i + 1, call);
  double down[3];
  bool colliders[ANIM_MAX_COLLIDERS] = {0};
  read_radius(L, &opts, (int)count, call);
  opts.down = bind_option_numbers(L, 2, "down", down, 3, call, NULL) ? down : NULL;
  opts.colliders = read_colliders(L, colliders, call) ? colliders : NULL;
  const int center = bind_option(L, 2, "center");
  if (center)
    opts.center = bind_joint(L, center, anim_springs_skeleton(check_self(L, call)), call, "center");
  anim_error err;
  bind_ok(L, call, anim_springs_add(check_self(L, call), joints, (int)count, &opts, &err), &err);
  return 0;
}

/* (options, call) */
static int l_collide(lua_State *L) {
  static const bind_field fields[] = {
      BIND_ITEMS, BIND_KEY("radius"), BIND_KEY("offset"), BIND_KEY("tail"), {0}};
  const char *call = luaL_optstring(L, 3, "character:collider");
  bind_table(L, 2, call, "options");
  anim_collider_opts opts = {0};
  bind_options(L, 2, fields, &opts, call, NULL);
  const size_t count = lua_rawlen(L, 2);
  if (count < 1 || count > 2)
    bind_error(L, call, "expected one joint for a sphere or two for a capsule, got %s",
               anim_show((double)count).text);
  opts.joints[0] = listed_joint(L, 1, call);
  opts.joints[1] = listed_joint(L, (int)count, call);
  bind_option_numbers(L, 2, "offset", opts.offsets[0], 3, call, NULL);
  if (!bind_option_numbers(L, 2, "tail", opts.offsets[1], 3, call, NULL))
    hot_copy(opts.offsets[0], opts.offsets[1]);
  lua_getfield(L, 2, "radius");
  opts.radius = bind_number(L, -1, call, "radius");
  anim_error err;
  bind_ok(L, call, anim_springs_collide(check_self(L, call), &opts, &err), &err);
  return 0;
}

/* The rotation may be left out, as a whole. */
static int l_place(lua_State *L) {
  static const char *const places[] = {"x", "y", "z", "qx", "qy", "qz", "qw"};
  const char *call = "character:place";
  anim_springs *springs = check_self(L, call);
  int count = 3;
  for (int i = 3; i < 7; i++)
    if (!lua_isnoneornil(L, 2 + i))
      count = 7;
  double place[7] = {[6] = 1};
  for (int i = 0; i < count; i++)
    place[i] = bind_number(L, 2 + i, call, places[i]);
  anim_error err;
  bind_ok(L, call, anim_springs_place(springs, place, &err), &err);
  return 0;
}

/* (pull, drag, fall) gives a stiffness, a damping and a gravity. */
static int l_chain_options(lua_State *L) {
  const anim_chain_opts opts = anim_chain_from_forces(
      luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3));
  return bind_push_numbers(L, (const double[]){opts.stiffness, opts.damping, opts.gravity}, 3);
}

static int l_reset(lua_State *L) {
  anim_springs_reset(check_self(L, "character:reset_springs"));
  return 0;
}

static int l_update(lua_State *L) {
  const char *call = "character:update";
  anim_springs *springs = check_self(L, call);
  anim_pose *pose = bind_object(L, 2, &bind_pose_type, call, "pose");
  anim_error err;
  bind_ok(L, call, anim_springs_update(springs, pose, bind_number(L, 3, call, "dt"), &err), &err);
  return 0;
}

HOT_CALL(springs_place, "Springs:place", "",
         (HOT_BOX(Springs) self, double x, double y, double z, hot_opt qx, hot_opt qy, hot_opt qz,
          hot_opt qw)) {
  const bool upright = isnan(qx) && isnan(qy) && isnan(qz) && isnan(qw);
  const double *place =
      upright ? (double[]){x, y, z, 0, 0, 0, 1} : (double[]){x, y, z, qx, qy, qz, qw};
  return bind_unbox(self) && anim_springs_place(bind_unbox(self), place, NULL) == ANIM_OK;
}

HOT_CALL(springs_update, "Springs:update", "",
         (HOT_BOX(Springs) self, HOT_BOX(Pose) pose, double dt)) {
  return bind_unbox(self) && bind_unbox(pose) &&
         anim_springs_update(bind_unbox(self), bind_unbox(pose), dt, NULL) == ANIM_OK;
}

void bind_open_springs(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"springs", l_springs}, {"chain_options", l_chain_options}, {0}};
  static const luaL_Reg methods[] = {{"add", l_add},     {"collide", l_collide}, {"place", l_place},
                                     {"reset", l_reset}, {"update", l_update},   {0}};
  bind_define(L, &springs_type, methods, NULL);
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MAX_COLLIDERS);
  lua_setfield(L, -2, "max_colliders");
}
