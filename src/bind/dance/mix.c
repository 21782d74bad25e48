/* What a character's update needs to mix its dances. The mix is kept in a buffer. */
#include "bind/dance/dance.h"

#include "core/dance/footing.h"
#include "core/dance/moves.h"
#include "core/dance/routine.h"
#include "core/dance/wave.h"
#include <string.h>

static const char CALL[] = "character:update";

enum { MIX_FLOATS = sizeof(anim_dance_mix) / sizeof(float) };

static anim_dance_mix *mix_of(const void *box) {
  const anim_buffer *buffer = bind_unbox(box);
  return buffer && buffer->count == MIX_FLOATS ? (anim_dance_mix *)buffer->data : NULL;
}

/* Checks an argument, and gives it as a hot call takes it. */
static const void *box_at(lua_State *L, int index, const bind_type *type, const char *name) {
  bind_object(L, index, type, CALL, name);
  return lua_touserdata(L, index);
}

/* Dances at a beat of music that has its own tempo. It adds the waves to the pose, and the score to
   the mix. */
HOT_CALL(routine_dance, "routine_dance", "",
         (HOT_BOX(Routine) self, HOT_BOX(Pose) pose, double beat, double bpm, double weight,
          HOT_BOX(Buffer) mix)) {
  const anim_routine *routine = bind_unbox(self);
  if (!routine || !bind_unbox(pose) || !mix_of(mix) || fabs(weight) > ANIM_MAX_AMPLITUDE)
    return 0;
  if (weight > ANIM_OFF)
    anim_routine_wave(routine, bind_unbox(pose), beat, bpm, (float)weight);
  if (weight > ANIM_OFF && routine->score)
    ANIM_DISPATCH(anim_score_kernel)(routine->score, beat, (float)weight, mix_of(mix)->sum);
  return 1;
}

static int l_dance(lua_State *L) {
  hot_routine_dance(box_at(L, 1, &bind_routine_type, "routine"),
                    box_at(L, 2, &bind_pose_type, "pose"), bind_number(L, 3, CALL, "beat"),
                    bind_number(L, 4, CALL, "bpm"), bind_number(L, 5, CALL, "weight"),
                    box_at(L, 6, &bind_buffer_type, "mix"));
  return 0;
}

HOT_CALL(footing_sample, "footing_sample", "",
         (HOT_BOX(Buffer) mix, int slot, HOT_OPT_BOX(Routine) box, double beat, double weight,
          double x, double z)) {
  const anim_routine *routine = hot_opt_object(box);
  if (!mix_of(mix) || hot_released(box) || fabs(weight) > ANIM_MAX_AMPLITUDE)
    return 0;
  anim_footing_sample(routine && weight > ANIM_OFF ? routine->score : NULL, beat, (float)weight, x,
                      z, mix_of(mix)->footings[slot != 0]);
  return 1;
}

static int l_sample(lua_State *L) {
  hot_footing_sample(box_at(L, 1, &bind_buffer_type, "mix"), bind_number(L, 2, CALL, "slot") != 0,
                     lua_isnil(L, 3) ? NULL : box_at(L, 3, &bind_routine_type, "routine"),
                     bind_number(L, 4, CALL, "beat"), bind_number(L, 5, CALL, "weight"),
                     bind_number(L, 6, CALL, "x"), bind_number(L, 7, CALL, "z"));
  return 0;
}

static int l_check_dancer(lua_State *L) {
  const char *call = "character:dance";
  const anim_skeleton *skeleton = bind_object(L, 1, &bind_skeleton_type, call, "skeleton");
  anim_error err;
  bind_ok(L, call, anim_check_dancer(skeleton, &err), &err);
  return 0;
}

static int l_travelled(lua_State *L) {
  const anim_routine *routine = bind_object(L, 1, &bind_routine_type, CALL, "routine");
  const double beat = bind_number(L, 2, CALL, "beat");
  const anim_floor_place place =
      routine->score ? anim_footing_travelled(routine->score, beat) : (anim_floor_place){0};
  return bind_push_numbers(L, (double[]){place.x, place.z}, 2);
}

static int l_plan(lua_State *L) {
  anim_dance_mix *mix = mix_of(box_at(L, 1, &bind_buffer_type, "mix"));
  if (mix)
    anim_footing_plan(mix);
  return 0;
}

/* Moves the pose by the mix, and empties its sum. `progress` is as for anim_footing_mix, and the
   rest as for anim_moves_apply. */
HOT_CALL(routine_moves, "routine_moves", "",
         (HOT_BOX(Pose) pose, HOT_BOX(Pose) before, HOT_BOX(Buffer) box, double progress,
          double planted, double unscored)) {
  anim_pose *own = bind_unbox(pose);
  const anim_pose *other = bind_unbox(before);
  anim_dance_mix *mix = mix_of(box);
  if (!own || !other || !mix || own->skeleton != other->skeleton)
    return 0;
  anim_puppet_state legs;
  anim_moves_read_legs(other, &legs);
  anim_footing_mix(mix, progress);
  anim_moves_apply(own, mix->sum, &legs, planted, unscored);
  memset(mix->sum, 0, sizeof mix->sum);
  return 1;
}

static int l_moves(lua_State *L) {
  hot_routine_moves(box_at(L, 1, &bind_pose_type, "pose"), box_at(L, 2, &bind_pose_type, "before"),
                    box_at(L, 3, &bind_buffer_type, "mix"), bind_number(L, 4, CALL, "progress"),
                    bind_number(L, 5, CALL, "planted"), bind_number(L, 6, CALL, "unscored"));
  return 0;
}

void bind_open_dance_mix(lua_State *L) {
  static const luaL_Reg functions[] = {{"check_dancer", l_check_dancer},
                                       {"routine_dance", l_dance},
                                       {"routine_moves", l_moves},
                                       {"footing_sample", l_sample},
                                       {"footing_travelled", l_travelled},
                                       {"footing_plan", l_plan},
                                       {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, MIX_FLOATS);
  lua_setfield(L, -2, "dance_mix_floats");
}
