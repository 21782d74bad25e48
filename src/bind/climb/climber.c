/* A climb's key poses, and its solver. Private: lua/anim/climb checks what a game gives. */
#include "core/climb/climber.h"
#include "bind/rig/rig.h"

static void release(void *object) { climber_free(object); }

static const bind_type keys_type = {"anim.ClimbKeys", NULL};
static const bind_type solver_type = {"anim.ClimbSolver", release};
static const char APPLY[] = "move:apply";

/* Reads a field of the table on top of the stack. */
static void read_field(lua_State *L, const char *name, double *out, int count, const char *call) {
  lua_getfield(L, -1, name);
  bind_numbers(L, lua_gettop(L), out, count, call, name);
  lua_pop(L, 1);
}

static double read_number(lua_State *L, const char *name, const char *call) {
  lua_getfield(L, -1, name);
  const double value = bind_number(L, lua_gettop(L), call, name);
  lua_pop(L, 1);
  return value;
}

static void read_key(lua_State *L, climb_key *key, const char *call) {
  static const char *const places[CLIMB_PLACES] = {"foot_l_place", "foot_r_place", "hips_place"};
  double values[4];
  bind_table(L, lua_gettop(L), call, "key");
  key->time = read_number(L, "time", call);
  for (int role = 0; role < ANIM_MAIN_ROLES; role++) {
    read_field(L, anim_role_name(role), values, 3, call);
    key->angles[role] = vec_of(values);
  }
  for (int i = 0; i < CLIMB_PLACES; i++) {
    read_field(L, places[i], values, 4, call);
    key->places[i] = (climb_place){(int)clamp(values[3], 0, CLIMB_ANCHORS) - 1,
                                   {values[2], values[1], values[0]}};
  }
}

/* climb_keys(list). A key has its time, each role's angles, and places, each of which is
   {forward, up, left, anchor}. Anchors count from 1, and 0 is none. */
static int l_keys(lua_State *L) {
  const char *call = "anim.climb";
  bind_table(L, 1, call, "poses");
  const int count = (int)lua_rawlen(L, 1);
  if (count < 1)
    bind_error(L, call, "poses: expected at least one key");
  climb_keys *keys =
      bind_new_inline(L, &keys_type, sizeof *keys + (size_t)count * sizeof(climb_key), call);
  keys->count = count;
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    read_key(L, &keys->keys[i], call);
    lua_pop(L, 1);
  }
  return 1;
}

/* climb_solver(skeleton, call, plan) gives a solver and its yaw, or nothing if it has no hips. */
static int l_solver(lua_State *L) {
  const char *call = bind_string(L, 2, "climb_solver", "call");
  bind_table(L, 3, call, "plan");
  lua_settop(L, 3);
  climb_plan plan;
  read_field(L, "from", plan.ledge.from, 3, call);
  read_field(L, "edge", plan.ledge.edge, 3, call);
  read_field(L, "to", plan.ledge.to, 3, call);
  plan.dimensions = read_number(L, "dimensions", call) == 2 ? 2 : 3;
  plan.solid = read_number(L, "solid", call) != 0;
  plan.metre = read_number(L, "metre", call);
  plan.seconds = read_number(L, "seconds", call);
  plan.grab = read_number(L, "grab", call);
  plan.release = read_number(L, "release", call);
  bind_box *box = bind_new(L, &solver_type);
  anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  if (skeleton->roles[ANIM_ROLE_HIPS] < 0)
    return 0;
  climber *self = NULL;
  anim_error err;
  bind_ok(L, call, climber_new(skeleton, &plan, &self, &err), &err);
  box->object = self;
  lua_pushnumber(L, atan2(self->ahead.x, self->ahead.z));
  return 2;
}

static climber *check_solver(lua_State *L) {
  return bind_object(L, 1, &solver_type, APPLY, "self");
}

static anim_pose *check_pose(lua_State *L, int index, const climber *self) {
  anim_pose *pose = bind_object(L, index, &bind_pose_type, APPLY, "pose");
  if (pose->skeleton != self->body.skeleton)
    bind_error(L, APPLY, "pose: it is of another skeleton");
  return pose;
}

/* solver:hold(0 for the left, or 1) */
static int l_hold(lua_State *L) {
  const vec hold = climber_hold(check_solver(L), bind_integer(L, 2, 0, 1, APPLY, "hand"));
  return bind_push_numbers(L, (double[]){hold.x, hold.y, hold.z}, 3);
}

/* solver:measure(first, last) */
static int l_measure(lua_State *L) {
  climber *self = check_solver(L);
  climber_measure(self, check_pose(L, 2, self), check_pose(L, 3, self));
  return 0;
}

/* solver:apply(pose, keys or nil, time, x, y, z) */
static int l_apply(lua_State *L) {
  const climber *self = check_solver(L);
  anim_pose *pose = check_pose(L, 2, self);
  const climb_keys *keys = lua_isnil(L, 3) ? NULL : bind_object(L, 3, &keys_type, APPLY, "keys");
  double values[4];
  for (int i = 0; i < 4; i++)
    values[i] = bind_number(L, 4 + i, APPLY, "seconds");
  climber_apply(self, pose, keys, values[0], vec_of(values + 1));
  return 0;
}

HOT_CALL(climb_apply, "ClimbSolver:apply", "",
         (HOT_BOX(ClimbSolver) solver, HOT_BOX(Pose) pose_box, HOT_OPT_BOX(ClimbKeys) keys,
          double time, double x, double y, double z)) {
  const climber *self = bind_unbox(solver);
  anim_pose *pose = bind_unbox(pose_box);
  if (!self || !pose || pose->skeleton != self->body.skeleton || hot_released(keys))
    return 0;
  climber_apply(self, pose, hot_opt_object(keys), time, (vec){x, y, z});
  return 1;
}

void bind_open_climber(lua_State *L) {
  static const luaL_Reg functions[] = {{"climb_keys", l_keys}, {"climb_solver", l_solver}, {0}};
  static const luaL_Reg methods[] = {
      {"hold", l_hold}, {"measure", l_measure}, {"apply", l_apply}, {0}};
  bind_functions(L, functions);
  bind_define(L, &keys_type, NULL, NULL);
  bind_define(L, &solver_type, methods, NULL);
}
