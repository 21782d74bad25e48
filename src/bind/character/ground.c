/* What a character's root motion and `character:ground` call. */
#include "core/character/ground.h"

#include "bind/character/character.h"

#define CALL "character:update"

enum { FOOTING_FLOATS = sizeof(anim_footing) / sizeof(float) };

static int put(vec v, double *out) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
  return 1;
}

static int push(lua_State *L, vec v) { return bind_push_numbers(L, (double[]){v.x, v.y, v.z}, 3); }

static anim_pose *check_pose(lua_State *L) {
  return bind_object(L, 1, &bind_pose_type, CALL, "pose");
}

static anim_pose *check_standing(lua_State *L) {
  anim_pose *pose = check_pose(L);
  if (!anim_can_stand(pose->skeleton))
    bind_error(L, "character:ground",
               "the skeleton needs the roles hips, thigh_l, thigh_r, shin_l and shin_r");
  return pose;
}

/* (pose, tracked, carrier, home's x, y, z, turn) gives x, y, z. */
static int l_remove(lua_State *L) {
  anim_pose *pose = check_pose(L);
  const int tracked = bind_joint(L, 2, pose->skeleton, CALL, "tracked");
  const int carrier = bind_joint(L, 3, pose->skeleton, CALL, "carrier");
  double v[4];
  for (int i = 0; i < 4; i++)
    v[i] = bind_number(L, 4 + i, CALL, "root motion");
  return push(L, anim_travel_remove(pose, tracked, carrier, vec_of(v), v[3]));
}

/* (pose, probe from 1 to 4) gives x, y, z. */
static int l_probe(lua_State *L) {
  const anim_pose *pose = check_standing(L);
  return push(L, anim_ground_probe(pose, bind_integer(L, 2, 1, 4, CALL, "probe") - 1));
}

/* (pose, footing, climbed, dt, weight) */
static int l_feet(lua_State *L) {
  anim_pose *pose = check_standing(L);
  const anim_buffer footing = bind_buffer(L, 2, CALL, "footing");
  anim_error err;
  bind_ok(L, CALL, anim_check_room(&footing, FOOTING_FLOATS, "footing", &err), &err);
  anim_ground_feet(pose, (anim_footing *)footing.data, bind_number(L, 3, CALL, "climbed"),
                   bind_number(L, 4, CALL, "dt"), bind_number(L, 5, CALL, "weight"));
  return 0;
}

HOT_CALL(remove_travel, "remove_travel", "3",
         (HOT_BOX(Pose) box, int tracked, int carrier, double x, double y, double z, double turn,
          double *out)) {
  anim_pose *pose = bind_unbox(box);
  return pose && bind_hot_joint(pose->skeleton, NULL, tracked) >= 0 &&
         bind_hot_joint(pose->skeleton, NULL, carrier) >= 0 &&
         put(anim_travel_remove(pose, tracked - 1, carrier - 1, (vec){x, y, z}, turn), out);
}

HOT_CALL(ground_probe, "ground_probe", "3", (HOT_BOX(Pose) box, int probe, double *out)) {
  const anim_pose *pose = bind_unbox(box);
  return pose && anim_can_stand(pose->skeleton) && probe >= 1 && probe <= 4 &&
         put(anim_ground_probe(pose, probe - 1), out);
}

HOT_CALL(ground_feet, "ground_feet", "",
         (HOT_BOX(Pose) box, HOT_BOX(Buffer) state, double climbed, double dt, double weight)) {
  anim_pose *pose = bind_unbox(box);
  const anim_buffer *footing = bind_unbox(state);
  if (!pose || !footing || footing->count < FOOTING_FLOATS || !anim_can_stand(pose->skeleton))
    return 0;
  anim_ground_feet(pose, (anim_footing *)footing->data, climbed, dt, weight);
  return 1;
}

void bind_open_ground(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"remove_travel", l_remove}, {"ground_probe", l_probe}, {"ground_feet", l_feet}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, FOOTING_FLOATS);
  lua_setfield(L, -2, "footing_size");
}
